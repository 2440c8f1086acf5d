"""The package as a whole."""

import doctest
import importlib.metadata
import pickle
import re

import pytest

import xspecial
from xspecial._kernels import KERNELS, ORDER

from .specs import SPECS
from .support import ROOT, run_python

# Functions that are not one kernel have tests of their own.
NOT_KERNELS = {"result_type", "can_cast", "jvp", "vjp", "derivative", "allclose"}
NOT_KERNELS |= {"logsumexp", "softmax", "log_softmax", "logcumsumexp"}
FUNCTIONS = {
    name: value
    for name, value in vars(xspecial).items()
    if getattr(value, "__module__", "").startswith("xspecial._functions.")
}


def test_headers_defs_specs_and_exports_agree():
    assert {spec.kernel: spec.dtypes for spec in SPECS} == {
        name: [loop.dtype for loop in kernel.loops if len({*loop.inputs} - {ORDER}) == 1]
        for name, kernel in KERNELS.items()
    }
    assert {spec.function for spec in SPECS if spec.public} == {
        function for name, function in FUNCTIONS.items() if name not in NOT_KERNELS
    }
    assert {name for name in vars(xspecial) if name[0] != "_"} - {"linalg", "ops"} == {
        *xspecial.__all__
    } - {"__version__"}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_pickles_and_its_examples_run(name):
    function = FUNCTIONS[name]
    assert pickle.loads(pickle.dumps(function)) is function
    (examples,) = doctest.DocTestFinder().find(function, globs=dict(FUNCTIONS))
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > failed == 0


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


# The guide's example is of a function that does not exist.
@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if ">>>" in p.read_text() and p.stem != "adding-a-function"],
    ids=lambda page: page.name,
)
def test_a_pages_examples_run(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert attempted > failed == 0


def test_the_pages_links_lead_to_files():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([\w./-]+)[#)]", p.read_text())]
    assert links
    assert not [(page.name, link) for page, link in links if not (page.parent / link).exists()]


def test_a_numpy_call_imports_no_other_library(tmp_path):
    code = """
import sys, numpy
before = set(sys.modules)
import xspecial
xspecial.polygamma(2.0, [1.0]), xspecial.show_config()
print(sorted({m.partition(".")[0] for m in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    for folder in (ROOT, tmp_path):
        assert run_python(code, folder).stdout.endswith(
            "['_xspecial', 'threadpoolctl', 'xspecial']\n"
        )


def test_the_version_is_the_distributions():
    assert xspecial.__version__ == importlib.metadata.version("xspecial")
