"""Finding the files that lie beside a module."""


def folder_of(file: str) -> str:
    """Pass `__file__`, which ends in .py or .mpy, and on Windows has backslashes."""
    return file[: max(file.rfind("/"), file.rfind("\\"))]
