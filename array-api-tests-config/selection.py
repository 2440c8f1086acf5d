"""A pytest plugin that keeps the suite's tests of the functions that xspecial exports."""

import re

import pytest
from overlay import LINALG, MAIN

OURS = {*MAIN, *LINALG} - {"linalg"}


def subject(item):
    """Name what a test exercises. For an operator that is `__pow__` or the like, never ours."""
    if item.cls:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", item.cls.__name__.removeprefix("Test")).lower()
    parameter = (
        re.match(r"(?:\w+-|linalg\.)?(\w+)", item.callspec.id)
        if hasattr(item, "callspec")
        else None
    )
    if parameter and (parameter[1].startswith("__") or parameter[1] in OURS):
        return parameter[1]
    return item.originalname.removeprefix("test_").removeprefix("linalg_")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[i for i in items if subject(i) not in OURS])
    items[:] = [item for item in items if subject(item) in OURS]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report
