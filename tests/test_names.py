"""docs/names.md against the installed libraries."""

import importlib
import re
import warnings

import numpy as np
import pytest

import xspecial

from .backends import BACKENDS
from .support import ROOT

PAGE = (ROOT / "docs" / "names.md").read_text()
MODULES = {
    "PyTorch": "torch.special",
    "JAX": "jax.scipy.special",
    "CuPy": "cupyx.scipy.special",
    "SciPy": "scipy.special",
}


def rows_of(library):
    section = PAGE.partition(f"## {library}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| (`.*?) \| (.*) \|$", section, re.MULTILINE)


@pytest.mark.parametrize("library", MODULES)
def test_every_public_name_is_ours_or_listed(library):
    module = pytest.importorskip(MODULES[library])
    names = getattr(module, "__all__", None) or [
        name for name, value in vars(module).items() if name[0] != "_" and callable(value)
    ]
    listed = {name for theirs, _ in rows_of(library) for name in re.findall(r"`(\w+)", theirs)}
    assert len(names) > 40
    assert not {name for name in names if not hasattr(xspecial, name)} - listed
    if library == "SciPy":
        assert not {name for name in listed if hasattr(xspecial, name) or name not in names}


@pytest.mark.parametrize("backend", BACKENDS[1:3], ids=str)
def test_the_two_sides_of_each_row_agree(backend):
    module = importlib.import_module(MODULES[backend.name])
    arrays = {"x": [0.3, 0.8], "y": [2.0, 4.0], "l": [3, 2], "m": [-1, 2]}
    for row in rows_of(backend.name):
        theirs, ours = (re.match(r"`(.*?)`", cell)[1] for cell in row)
        wrapped = {name: backend.wrap(np.array(values)) for name, values in arrays.items()}
        with warnings.catch_warnings(action="ignore"):
            expected = eval(f"module.{theirs}", {"module": module, "n": 3, **wrapped})
        got = eval(ours, {**vars(xspecial), "n": 3, **{k: np.array(v) for k, v in arrays.items()}})
        np.testing.assert_allclose(got, backend.unwrap(expected), 1e-6, 1e-12, err_msg=theirs)
