"""A pytest plugin that runs SciPy's tests with our functions in place of `scipy.special`'s.

The tests that docs/from-scipy.md names may fail.
"""

import re
from fnmatch import fnmatch
from pathlib import Path

import pytest
import scipy.special
from scipy._lib._array_api import xp_capabilities_table

import xspecial

PAGE = Path(__file__).parents[2] / "docs" / "from-scipy.md"

for name in set(scipy.special.__all__) & set(dir(xspecial)):
    theirs, ours = getattr(scipy.special, name), getattr(xspecial, name)
    if theirs in xp_capabilities_table:
        xp_capabilities_table[ours] = xp_capabilities_table[theirs]
    for module in (scipy.special, scipy.special._ufuncs):
        if hasattr(module, name):
            setattr(module, name, ours)


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    section = PAGE.read_text("utf-8").partition("## SciPy's own tests")[2]
    patterns = re.findall(r"`((?:Test|test_)[^`]+)`", section)
    for item in items:
        names = item.originalname, f"{item.cls and item.cls.__name__}.{item.originalname}"
        if any(fnmatch(name, pattern) for pattern in patterns for name in names):
            item.add_marker(pytest.mark.xfail(reason=f"see {PAGE.name}"))
