"""A pytest plugin that keeps the suite's tests of the functions that xspecial exports."""

import re

import pytest

import xspecial


def subject(item):
    """Name what a test exercises. For an operator that is `__pow__` or the like, never ours."""
    if item.cls:
        return re.sub(r"(?<!^)(?=[A-Z])", "_", item.cls.__name__.removeprefix("Test")).lower()
    parameter = re.match(r"(?:\w+-)?(\w+)", item.callspec.id) if hasattr(item, "callspec") else None
    if parameter and (parameter[1].startswith("__") or parameter[1] in xspecial.__all__):
        return parameter[1]
    return item.originalname.removeprefix("test_")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[i for i in items if subject(i) not in xspecial.__all__])
    items[:] = [item for item in items if subject(item) in xspecial.__all__]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report
