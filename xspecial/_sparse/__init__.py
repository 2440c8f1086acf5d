"""Sparse arrays of SciPy and CuPy. Neither is imported: a module that is absent has no arrays."""

import sys
from typing import Any

from .._autodiff import Traced

# The library of the dense arrays that each module's are made of.
MODULES = {"scipy.sparse": "numpy", "cupyx.scipy.sparse": "cupy"}


def is_sparse(x: Any) -> bool:
    """Whether x is a sparse array or matrix, or stands in for one in a derivative."""
    while isinstance(x, Traced):
        x = getattr(x, "primal", getattr(x, "value", None))
    return hasattr(x, "tocsr") and any(sys.modules[m].issparse(x) for m in _imported())


def is_matrix(x: Any) -> bool:
    """Whether x is of the older classes, whose `*` and `**` are matrix products."""
    return any(isinstance(x, sys.modules[m].spmatrix) for m in _imported())


def _imported() -> list[str]:
    return [module for module in MODULES if module in sys.modules]
