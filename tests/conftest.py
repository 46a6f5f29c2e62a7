def pytest_addoption(parser):
    parser.addoption(
        "--port",
        help="Run tests/hil, and nothing else, on the board at this device or pyserial URL.",
    )


def pytest_ignore_collect(collection_path, config):
    """With a port, only what uses the board is of interest, unless paths were given."""
    if config.getoption("--port") and config.args_source == config.ArgsSource.TESTPATHS:
        tests = config.rootpath / "tests"
        return (collection_path.parent == tests and collection_path.name != "hil") or None
    return None
