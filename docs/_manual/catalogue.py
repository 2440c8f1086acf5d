"""The public functions and their docstrings' sections. This needs no Sphinx, so tests use it."""

import inspect
import re
from collections import defaultdict

import xspecial
from tests.specs import SPECS
from xspecial import linalg, ops

_PUBLIC = {
    prefix + name: function
    for prefix, module in [("", xspecial), ("linalg.", linalg), ("ops.", ops)]
    for name in module.__all__
    if inspect.isfunction(function := getattr(module, name))
}
# By the name that follows "xspecial.", without the aliases.
FUNCTIONS = {name: f for name, f in _PUBLIC.items() if name.split(".")[-1] == f.__name__}
ALIASES = {name: f.__name__ for name, f in _PUBLIC.items() if name not in FUNCTIONS}
SPECS_OF = {name: [s for s in SPECS if s.public and s.function is f] for name, f in _PUBLIC.items()}
# The modules that are listed before the others, and after them.
LEADING = ("gamma", "loggamma", "beta", "incomplete_gamma", "incomplete_beta", "error", "normal")
TRAILING = ("linalg", "ops", "derivatives", "dtypes", "settings", "_config")


def sections(function):
    """Return a docstring's sections by heading. What comes before the first is "Definition"."""
    parts = re.split(r"\n\n([A-Z][a-z ]+)\n-+\n", inspect.getdoc(function))
    return dict(zip(["Definition", *parts[1::2]], parts[::2], strict=True))


def by_module():
    """Return the functions' names, under the module that defines or, in a subpackage, exports."""
    groups = defaultdict(list)
    rank = {k: n for n, k in enumerate(LEADING, -len(LEADING))} | dict.fromkeys(TRAILING, 1)
    for name, function in FUNCTIONS.items():
        package = name.rpartition(".")[0]
        groups[f"xspecial.{package}" if package else function.__module__].append(name)
    return dict(sorted(groups.items(), key=lambda g: rank.get(g[0].split(".")[-1], 0)))
