"""Fast, accurate special functions for any array, with the same bits on every device."""

from . import ufuncs
from ._config import __version__, show_config
from ._cpu.settings import get_num_threads, set_num_threads
from ._functions.arithmetic import copysign, equal, not_equal, pow
from ._functions.derivatives import derivative, jvp, vjp
from ._functions.dtypes import can_cast, result_type
from ._functions.gamma import digamma, polygamma, psi, trigamma, zeta

__all__ = [
    "__version__",
    "can_cast",
    "copysign",
    "derivative",
    "digamma",
    "equal",
    "get_num_threads",
    "jvp",
    "not_equal",
    "polygamma",
    "pow",
    "psi",
    "result_type",
    "set_num_threads",
    "show_config",
    "trigamma",
    "ufuncs",
    "vjp",
    "zeta",
]
