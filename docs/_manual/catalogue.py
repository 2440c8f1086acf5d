"""The public functions and their docstrings' sections. This needs no Sphinx, so tests use it."""

import bisect
import inspect
import re
from collections import defaultdict
from pathlib import Path

import xspecial
from tests.specs import SPECS
from tests.specs.spec import whole
from xspecial import autodiff, linalg, ops

# `round` is public, though `import *` leaves it out.
_TOP_LEVEL = [*xspecial.__all__]
bisect.insort(_TOP_LEVEL, "round")
_PUBLIC = {
    prefix + name: function
    for prefix, module in [("", xspecial), ("linalg.", linalg), ("ops.", ops)]
    for name in (_TOP_LEVEL if module is xspecial else module.__all__)
    if inspect.isfunction(function := getattr(module, name))
} | {"autodiff.jvp": autodiff.jvp}  # its short name is a Bessel function's too
# By the name that follows "xspecial.", without the aliases.
FUNCTIONS = {name: f for name, f in _PUBLIC.items() if name.split(".")[-1] == f.__name__}
ALIASES = {name: f.__name__ for name, f in _PUBLIC.items() if name not in FUNCTIONS}
SPECS_OF = {
    name: [s for s in SPECS if s.public and whole(s.function) is f] for name, f in _PUBLIC.items()
}
# The families that are listed before the others, and the groups that follow them.
LEADING = "polygamma zeta gamma beta incomplete_gamma incomplete_beta error normal bessel integrals"
TRAILING = "linalg ops autodiff other"


def sections(function):
    """Return a docstring's sections by heading. What comes before the first is "Definition"."""
    parts = re.split(r"\n\n([A-Z][a-z ]+)\n-+\n", inspect.getdoc(function))
    return dict(zip(["Definition", *parts[1::2]], parts[::2], strict=True))


def formulas(function):
    """Return the lines of the defining formula, which is the paragraph after the summary."""
    paragraphs = [*sections(function)["Definition"].split("\n\n"), ""]
    return re.findall(r"^``(.*=.*)``$", paragraphs[1], re.MULTILINE)


def family_of(name):
    path = Path(FUNCTIONS[name].__code__.co_filename).relative_to(xspecial.__path__[0])
    top, *below = path.with_suffix("").parts
    return below[0] if top == "_functions" else top if top in TRAILING.split() else "other"


def by_family():
    groups = defaultdict(list)
    for name in FUNCTIONS:
        groups[family_of(name)].append(name)
    middle = sorted(groups.keys() - {*LEADING.split(), *TRAILING.split()})
    return {family: groups[family] for family in [*LEADING.split(), *middle, *TRAILING.split()]}
