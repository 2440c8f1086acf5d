"""Imports and includes go down only, and a family has one name. See docs/architecture.md."""

import ast
import graphlib
import importlib.util
import re

import pytest

from xspecial._core.signature import FUNCTIONS
from xspecial._kernels import KERNELS

from .support import ROOT

PACKAGE = ROOT / "xspecial"
HEADERS = PACKAGE / "_kernels"
# From the bottom up. Those in one layer may not import each other.
PYTHON_LAYERS = [
    "_kernels _exact _promotion _stored",
    "_core",
    "_cpu _gpu _autodiff _samples",
    "_adapters",
    "_dispatch _casting _config",
    "_rules",
    "_functions autodiff",
    "ufuncs linalg jax torch",
    "ops",
    "__init__",
    "__main__ _numba paddle",
]
TOOLKIT = ["lane", "number", "math", "method"]
FAMILIES = sorted(path.parent.name for path in HEADERS.glob("*/kernels.h"))
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")
}


def imported_by(module):
    """Yield our modules that a module's import statements name, also those inside functions."""
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            base = importlib.util.resolve_name(relative, module.rpartition(".")[0])
            choices = [(f"{base}.{alias.name}", base) for alias in node.names]
        else:
            choices = (
                [(alias.name,) for alias in node.names] if isinstance(node, ast.Import) else []
            )
        for names in choices:
            files = (name + end for name in names for end in ("", ".__init__"))
            if found := next((name for name in files if name in MODULES), None):
                yield found


IMPORTS = {module: {*imported_by(module)} - {module} for module in MODULES}
INCLUDES = {
    path.relative_to(HEADERS).as_posix(): re.findall(r'#include "(.*)"', path.read_text())
    for path in HEADERS.glob("*/*.h")
}


def test_imports_go_down():
    height = {part: k for k, layer in enumerate(PYTHON_LAYERS) for part in layer.split()}
    edges = {(a.split(".")[1], b.split(".")[1]) for a in IMPORTS for b in IMPORTS[a]}
    assert not {(a, b) for a, b in edges if a != b and height[a] <= height[b]}


def test_the_toolkit_includes_only_what_is_below_it():
    height = {folder: k for k, folder in enumerate(TOOLKIT)} | dict.fromkeys(FAMILIES, len(TOOLKIT))
    edges = {(a, b) for a in INCLUDES for b in INCLUDES[a]}
    assert not {(a, b) for a, b in edges if height[a.split("/")[0]] < height[b.split("/")[0]]}


def folders(graph):
    merged = {}
    for header, included in graph.items():
        own = header.split("/")[0]
        merged.setdefault(own, set()).update({name.split("/")[0] for name in included} - {own})
    return merged


@pytest.mark.parametrize("graph", [IMPORTS, INCLUDES, folders(INCLUDES)], ids=len)
def test_there_is_no_circle(graph):
    assert {*graphlib.TopologicalSorter(graph).static_order()} == {*graph}


def test_no_backend_knows_a_functions_name():
    special = {name for name, kernel in KERNELS.items() if kernel.public}
    # These are also the names of Python's operators and attributes, and of the chain rule's steps.
    special -= {"real", "imag", "conj", "abs", "pow", "multiply"}
    for module, path in MODULES.items():
        is_backend = module.split(".")[1] in ("_core", "_cpu", "_gpu", "_adapters", "_dispatch")
        # That one is a record of what saved programs name.
        if is_backend and not module.endswith("first_release"):
            nodes = ast.walk(ast.parse(path.read_text()))
            texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
            assert not texts & special, module


@pytest.mark.parametrize("family", [family for family in FAMILIES if family != "probes"])
def test_a_family_has_one_name(family):
    kernels = {name for name, kernel in KERNELS.items() if kernel.family == family}
    specs = importlib.import_module(f"tests.specs.{family}").SPECS
    defs = importlib.import_module(f"xspecial._functions.{family}")
    assert {spec.compiled.name for spec in specs if spec.public} <= kernels
    assert kernels <= FUNCTIONS.keys()
    for spec in (spec for spec in specs if spec.public):
        function = getattr(spec.function, "whole", spec.function)
        assert function.__globals__["__name__"].split(".")[:3] == defs.__name__.split(".")
    assert f"namespace XS_NAMESPACE::{family}::" in (HEADERS / family / "kernels.h").read_text()
    generator = ROOT / "tools" / "coefficients" / f"{family}.py"
    assert generator.exists() == (HEADERS / family / "tables.h").exists()
    assert f"\n## {family}\n" in (ROOT / "docs" / "functions.md").read_text()
