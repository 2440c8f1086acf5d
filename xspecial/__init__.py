"""Fast, accurate special functions for any array, with the same bits on every device."""

from . import ufuncs
from ._config import __version__, show_config
from ._cpu.settings import get_num_threads, set_num_threads
from ._functions.algebraic import (
    abs,
    ceil,
    conj,
    divide,
    floor,
    imag,
    multiply,
    real,
    reciprocal,
    rsqrt,
    softsign,
    sqrt,
    square,
)
from ._functions.arithmetic import copysign, equal, not_equal, pow
from ._functions.derivatives import derivative, jvp, vjp
from ._functions.dtypes import can_cast, result_type
from ._functions.exponential import cos, cosh, exp, expm1, sin, sinh, tan, tanh
from ._functions.gamma import digamma, polygamma, psi, trigamma, zeta
from ._functions.logarithm import log, log1p, log2, log10

__all__ = [
    "__version__",
    "abs",
    "can_cast",
    "ceil",
    "conj",
    "copysign",
    "cos",
    "cosh",
    "derivative",
    "digamma",
    "divide",
    "equal",
    "exp",
    "expm1",
    "floor",
    "get_num_threads",
    "imag",
    "jvp",
    "log",
    "log1p",
    "log2",
    "log10",
    "multiply",
    "not_equal",
    "polygamma",
    "pow",
    "psi",
    "real",
    "reciprocal",
    "result_type",
    "rsqrt",
    "set_num_threads",
    "show_config",
    "sin",
    "sinh",
    "softsign",
    "sqrt",
    "square",
    "tan",
    "tanh",
    "trigamma",
    "ufuncs",
    "vjp",
    "zeta",
]
