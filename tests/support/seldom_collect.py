"""A plugin for `make quick`. Python's collector would walk pytest's whole heap again and again."""

import gc


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


def pytest_sessionfinish():
    gc.freeze()
