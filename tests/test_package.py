"""The package as a whole."""

import importlib.metadata
import inspect
import tomllib

import pytest

import xspecial
from xspecial._kernels import KERNELS, LENGTH

from .specs import SPECS
from .specs.spec import whole
from .support import ROOT, run_python

# Functions that are not one kernel have tests of their own.
NOT_KERNELS = {"result_type", "can_cast", "vjp", "derivative", "allclose"}
NOT_KERNELS |= {"logsumexp", "softmax", "log_softmax", "logcumsumexp"}
NOT_KERNELS |= {"get_num_threads", "set_num_threads", "show_config"}
NOT_KERNELS |= {"legendre_p", "assoc_legendre_p", "sph_legendre_p", "bernoulli"}
NOT_KERNELS |= {"legendre_p_all", "assoc_legendre_p_all", "sph_legendre_p_all", "sph_harm_y_all"}
SUBMODULES = {"linalg", "ops", "jax", "torch", "paddle"}
FUNCTIONS = dict(inspect.getmembers(xspecial, inspect.isfunction))
FUNCTIONS = {name: value for name, value in FUNCTIONS.items() if name[0] != "_"}


def test_headers_defs_specs_and_exports_agree():
    assert {spec.kernel: spec.dtypes for spec in SPECS} == {
        name + f"[{k}]" * (kernel.outputs > 1): [
            loop.dtype for loop in kernel.loops if len({*loop.values}) == 1 or kernel.real_operands
        ]
        for name, kernel in KERNELS.items()
        for k in range(kernel.outputs)
        if kernel.family != "probes" and LENGTH not in kernel.roles
    }
    assert {whole(spec.function) for spec in SPECS if spec.public} == {
        function for name, function in FUNCTIONS.items() if name not in NOT_KERNELS
    }
    assert {name for name in vars(xspecial) if name[0] != "_"} - SUBMODULES == {
        *xspecial.__all__,
        "round",
    } - {"__version__"}


def test_importing_everything_leaves_pythons_round():
    names = {}
    exec("from xspecial import *\nrounded = round(1.26, 1)", names)
    assert names["rounded"] == 1.3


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


@pytest.mark.parametrize("extra", ["torch", "jax", "numba", "paddle"])
def test_the_oldest_framework_that_we_claim_is_the_one_that_is_checked(extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    name, floor = project["optional-dependencies"][extra][0].split(">=")
    pins = (ROOT / "requirements" / "oldest-frameworks.txt").read_text().split()
    assert {f"{name}=={floor}", f"{name}=={floor}.0"} & {*pins}
