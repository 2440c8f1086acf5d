"""Layouts, mixed dtypes and sizes, on one core beside SciPy and PyTorch, with peak memory."""

import os
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import xspecial

from .measuring import best_times, draw, table, verdict

SIDE = 2**11
SIZES = [10**k for k in range(9)]
SPARE_MEGABYTES = 16


def sample(name, *shape, dtype="float64"):
    size = int(np.prod(shape))
    (x,) = draw([name], "float64", min(size, 2**20))
    return np.resize(x.astype(dtype), shape)


P, Y, Z = (partial(sample, name) for name in "PYZ")
# Each has SIDE^2 results.
LAYOUTS = {
    "digamma, contiguous": lambda: [P(SIDE**2)],
    "digamma, every second element": lambda: [P(2 * SIDE**2)[::2]],
    "digamma, Fortran order": lambda: [P(SIDE, SIDE).T],
    "digamma, 4 columns of 5": lambda: [P(SIDE**2 // 4, 5)[:, :4]],
    "digamma, 100 columns of 101": lambda: [P(SIDE**2 // 100, 101)[:, :100]],
    "digamma, float16": lambda: [P(SIDE**2, dtype="float16")],
    "digamma, int32": lambda: [P(SIDE**2, dtype="int32") + 1],
    "zeta, column by row": lambda: [4.1 + Y(SIDE, 1), P(SIDE)],
    "pow, contiguous": lambda: [P(SIDE**2), Y(SIDE**2)],
    "pow, scalar exponent": lambda: [P(SIDE**2), 2.5],
    "pow, every second element": lambda: [P(2 * SIDE**2)[::2], Y(2 * SIDE**2)[::2]],
    "pow, column by row": lambda: [P(SIDE, 1), Y(SIDE)],
    "pow, 4 columns by a row of 4": lambda: [P(SIDE**2 // 4, 4), Y(4)],
    "pow, C order by Fortran order": lambda: [P(SIDE, SIDE), Y(SIDE, SIDE).T],
    "pow, float32 by float64": lambda: [P(SIDE**2, dtype="float32"), Y(SIDE**2)],
    "pow, float64 by int32": lambda: [P(SIDE**2), Y(SIDE**2, dtype="int32")],
    "pow, float64 by complex64": lambda: [P(SIDE**2), Z(SIDE**2, dtype="complex64")],
    "pow, complex128 by a scalar 2": lambda: [Z(SIDE**2, dtype="complex128"), 2],
}
SIZED = {"digamma": (P,), "gammaln": (P,), "pow": (P, Y)}


def operands_of(label, size):
    return LAYOUTS[label]() if size is None else [make(size) for make in SIZED[label]]


def megabytes_beyond_output(label, size):
    def kilobytes(field):
        return int(Path("/proc/self/status").read_text().split(field + ":")[1].split()[0])

    function, operands = getattr(xspecial, label.partition(",")[0]), operands_of(label, size)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before = kilobytes("VmRSS")
    result = function(*operands)
    return max(0.0, (kilobytes("VmHWM") - before) / 1024 - result.nbytes / 2**20)


def measure(label, size=None):
    """Return each library's nanoseconds an element, our ratio to the faster peer, and memory."""
    # Not at the top, which each process that measures memory imports too.
    import scipy.special
    import torch

    # A new process has no freed memory to use again.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        spare = pool.submit(megabytes_beyond_output, label, size).result()
    torch.set_num_threads(1)
    name, operands = label.partition(",")[0], operands_of(label, size)
    tensors = [torch.from_numpy(x) if isinstance(x, np.ndarray) else x for x in operands]
    modules = (np, torch) if name == "pow" else (scipy.special, torch.special)
    count = np.broadcast(*operands).size
    repeats = max(1, 10**4 // (count + 10))
    calls = {
        module: partial(timeit.Timer(partial(getattr(module, name), *given)).timeit, repeats)
        for module, given in zip((*modules, xspecial), (operands, tensors, operands), strict=True)
    }
    *peers, ours = (t / repeats / count * 1e9 for t in best_times(calls).values())
    return *peers, ours, min(peers) / ours, spare, verdict(spare, SPARE_MEGABYTES, at_most=True)


def main():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    heading = "SciPy", "PyTorch", "xspecial", "Ratio", "MB beyond the output", "At most"
    with table("layouts", "Call", *heading) as add_row:
        for label in LAYOUTS:
            add_row(label, *measure(label))
    with table("sizes", "Function", "Elements", *heading) as add_row:
        for label in SIZED:
            for size in SIZES:
                add_row(label, size, *measure(label, size))


if __name__ == "__main__":
    main()
