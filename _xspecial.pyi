"""The extension module, built from xspecial/_cpu and xspecial/_kernels. It is private."""

from collections.abc import Callable
from typing import Any

import numpy as np

COMPILER: str

def kernels() -> tuple[tuple[str, str, tuple[tuple[tuple[str, ...], str], ...]], ...]:
    """Each kernel's name, header and signatures; a signature is (inputs, output)."""

def apply(
    kernel: str, loop: int, operands: tuple[Any, ...], dtype: np.dtype[Any], out: Any, /
) -> Any:
    """Run one signature on NumPy arrays and scalars. `out` is None or has `dtype`."""

def make_caller(
    kernel: str,
    resolve: Callable[..., tuple[int, np.dtype[Any]] | None],
    general: Callable[..., Any],
    /,
) -> Callable[..., Any]:
    """Return f(*operands, out), which serves plain NumPy calls and hands `general` the rest.

    `resolve(*operands)` gives the signature and result dtype, or None to leave such calls to
    `general`. It is asked once for each combination of dtypes, in which arrays, NumPy scalars,
    Python scalars, and Python integers from 0 to 127 are told apart.
    """

def make_ufunc(
    kernel: str, name: str, promote: Callable[..., tuple[np.dtype[Any], ...]], /
) -> np.ufunc:
    """Return a new ufunc. `promote(*scalar types)` gives the dtypes of one of its loops."""

def supported_isas() -> tuple[str, ...]: ...
def get_isa() -> str: ...
def set_isa(name: str, /) -> bool: ...
def get_threads() -> int: ...
def set_threads(count: int, /) -> None: ...
