"""Time and peak memory on a 10^6 by 10^6 matrix with 10^7 entries, which as a dense one is 8 TB."""

import time
import tracemalloc
from itertools import chain

import numpy as np
import scipy.sparse

import xspecial
from xspecial.linalg import addmm, matmul

from .measuring import table, verdict

SIDE, ENTRIES, COLUMNS = 10**6, 10**7, 8
# What a call may allocate, its result included, for each entry that its operands store.
BYTES_AN_ENTRY = 64


def scattered(rng):
    """Return a COO array in no order, with the duplicates that chance gives it."""
    coords = rng.integers(SIDE, size=(2, ENTRIES), dtype=np.int32)
    return scipy.sparse.coo_array((rng.uniform(0.5, 2, ENTRIES), coords), shape=(SIDE, SIDE))


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def measure(label, ours, theirs=None, operands=1):
    tracemalloc.start()  # NumPy reports its buffers, and the time barely changes
    first = seconds(ours)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    best = min(first, seconds(ours)) if first < 1 else first
    peer = min(seconds(theirs) for _ in range(2 if first < 1 else 1)) if theirs else None
    each = peak / (operands * ENTRIES)
    timings = round(1000 * best), round(1000 * peer) if peer else "-"
    return label, *timings, round(peak / 2**20), each, verdict(each, BYTES_AN_ENTRY, True)


def both_passes(f, *operands):
    y, pullback = xspecial.vjp(f, *operands)
    return pullback(y)


def elementwise(unsorted, a, b):
    coo, twin = a.tocoo(), xspecial.sqrt(a)
    yield measure("sin, CSR", lambda: xspecial.sin(a), a.sin)
    yield measure("sin, COO", lambda: xspecial.sin(coo), coo.sin)
    # SciPy sorts its operand in place, so it is given a copy.
    yield measure(
        "sin, unsorted COO", lambda: xspecial.sin(unsorted), lambda: unsorted.copy().sin()
    )
    yield measure("pow(a, 2.5)", lambda: xspecial.pow(a, 2.5), lambda: a.power(2.5))
    yield measure("sin, vjp and pullback", lambda: both_passes(xspecial.sin, a))
    yield measure("sin, jvp", lambda: xspecial.jvp(xspecial.sin, (a,), (twin,)))
    yield measure("multiply, one pattern", lambda: xspecial.multiply(a, twin), lambda: a * twin, 2)
    yield measure("multiply, two patterns", lambda: xspecial.multiply(a, b), lambda: a * b, 2)
    yield measure(
        "multiply, vjp and pullback", lambda: both_passes(xspecial.multiply, a, b), None, 2
    )
    # SciPy's quotient is dense.
    yield measure("divide, two patterns", lambda: xspecial.divide(a, b), None, 2)


def products(a, rng):
    v, m = rng.normal(size=SIDE), rng.normal(size=(SIDE, COLUMNS))
    yield measure("matmul, a vector", lambda: matmul(a, v), lambda: a @ v)
    yield measure(f"matmul, {COLUMNS} columns", lambda: matmul(a, m), lambda: a @ m)
    yield measure(f"matmul, {COLUMNS} rows on the left", lambda: matmul(m.T, a), lambda: m.T @ a)
    yield measure(
        f"addmm, {COLUMNS} columns", lambda: addmm(m, a, m, alpha=2), lambda: m + 2 * (a @ m)
    )
    yield measure(f"matmul, {COLUMNS} columns, vjp and pullback", lambda: both_passes(matmul, a, m))


if __name__ == "__main__":
    xspecial.set_num_threads(1)
    rng = np.random.default_rng(0)
    unsorted = scattered(rng)
    a, b = unsorted.tocsr(), scattered(rng).tocsr()
    heading = "Call", "ms", "SciPy, ms", "Peak MB", "Bytes an entry", "At most"
    with table("sparse", *heading) as add_row:
        for row in chain(elementwise(unsorted, a, b), products(a, rng)):
            add_row(*row)
