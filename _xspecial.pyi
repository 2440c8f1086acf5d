"""The extension module, built from xspecial/_cpu and xspecial/_kernels. It is private."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

_T = TypeVar("_T")
COMPILER: str
STORAGE_TYPES: tuple[str, ...]  # in the order of `Type`

def kernels() -> tuple[tuple[str, str, int, tuple[tuple[tuple[str, ...], str], ...]], ...]:
    """Each kernel's name, family, count of outputs, and signatures as (inputs, output)."""

def has_partial(kernel: str, packed: int, /) -> bool:
    """Whether a kernel of derivatives has the one of these packed orders."""

def apply(
    kernel: str,
    loop: int,
    operands: tuple[Any, ...],
    dtype: np.dtype[Any],
    outs: tuple[Any, ...],
    /,
) -> Any:
    """Run one signature on NumPy arrays and scalars. An `out` of None is new, of `dtype`."""

def apply_chain(
    program: str, operands: tuple[Any, ...], dtype: np.dtype[Any], outs: tuple[Any, ...], /
) -> Any:
    """The same for kernels that run in turn on each block. _cpu/program.h describes the text."""

def apply_to_tensors(exchange: object, program: str, /, *operands_and_outs: Any) -> None:
    """Run on scalars and CPU tensors, into new tensors. `exchange` is their DLPack C interface."""

def entries() -> dict[str, int]:
    """The addresses of the functions of _cpu/entries.h."""

def launch_for_xla_with(launch: Callable[[str, int, int, tuple[Any, ...]], str], /) -> None:
    """Name the function that serves XLA's calls on CUDA. See _adapters/jax/cuda.py."""

def along_rows(reduction: str, x: Any, out: Any, length: int, inner: int, /) -> None:
    """Reduce a real C array, taken as (outer, length, inner), along its middle axis into `out`."""

def with_shortcut(base: type[_T], /) -> type[_T]:
    """Return a subclass whose instances can skip their `__call__`, which tracers still see."""

def open_shortcut(
    function: object,
    kernel: str,
    resolve: Callable[..., tuple[int, np.dtype[Any]] | None],
    by_type: dict[type, Any],
    /,
) -> None:
    """Make `function(*operands, out)`, of such a subclass, serve plain NumPy calls natively.

    `resolve(*operands)` gives the signature and result dtype, or None to leave such calls to
    `__call__`. It is asked once for each combination of dtypes, in which arrays, NumPy scalars,
    Python scalars, and Python integers from 0 to 127 are told apart. Any other call goes to
    `by_type[type(x)](function, arguments)`, for the first argument x that has such an entry.
    """

def make_ufunc(
    kernel: str, name: str, promote: Callable[..., tuple[np.dtype[Any], ...]], identity: Any, /
) -> np.ufunc:
    """Return a new ufunc. `promote(*scalar types)` gives the dtypes of one of its loops."""

def work_alone(alone: bool, /) -> None:
    """Keep the calling thread's calls off the pool, or allow it again."""

def supported_isas() -> tuple[str, ...]: ...
def get_isa() -> str: ...
def set_isa(name: str, /) -> bool: ...
def get_threads() -> int: ...
def set_threads(count: int, /) -> None: ...
