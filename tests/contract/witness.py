"""A pytest plugin that runs only tests of contracts, and prints each class that passes a check."""

import inspect

from dotcade.checkup import suite

PASSED = "passed the suite: "
_classes = set()


def pytest_configure():
    for name, check in inspect.getmembers(suite, inspect.isfunction):
        if name.startswith("check_"):
            setattr(suite, name, _witnessed(check))


def _witnessed(check):
    def run(part, *arguments, **options):
        check(part, *arguments, **options)
        _classes.add(f"{type(part).__module__}.{type(part).__name__}")

    return run


def pytest_collection_modifyitems(items):
    items[:] = [
        item
        for item in items
        if any(name.startswith("check_") for name in item.function.__code__.co_names)
    ]


def pytest_terminal_summary(terminalreporter):
    for name in _classes:
        terminalreporter.write_line(PASSED + name)
