"""Record operands and this build's results, for compare.py to hold other builds to."""

import sys
import time

import numpy as np

import xspecial
from tests.specs import SPECS
from xspecial import _samples
from xspecial._core.arrays import as_tuple
from xspecial._core.signature import FUNCTIONS

MIXED, PER_REGION = 1000, 30
# For each loop. An emulator takes hundreds of times as long.
SECONDS = 0.02
REDUCTIONS = ("logsumexp", "softmax", "log_softmax", "logcumsumexp")


def elementwise_operands(kernel, loop, rng):
    mixed = _samples.operands(loop, MIXED, rng)
    spec = next((spec for spec in SPECS if spec.compiled == kernel), None)
    if not spec or loop.dtype not in spec.dtypes or spec.loop(loop.dtype) != loop:
        return mixed
    # The spec's regions reach the poles, zeros and other rare paths.
    regions = spec.sample_everywhere(loop.dtype, PER_REGION)
    return [np.concatenate([a, b], dtype=a.dtype) for a, b in zip(mixed, regions, strict=True)]


def seconds_of(function, operands):
    start = time.perf_counter()
    function(*operands, None)
    return time.perf_counter() - start


def affordable(function, operands, rng):
    """Keep the elements that are quick, and as many of the slow ones as there is time for."""
    if not all(map(np.ndim, operands)) or seconds_of(function, operands) < SECONDS:
        return operands
    kept, left = [], SECONDS
    for k in rng.permutation(len(operands[0])):
        seconds = seconds_of(function, [x[k : k + 1] for x in operands])
        if seconds < max(left, SECONDS / MIXED):
            kept.append(k)
            left -= seconds
    return [x[kept] for x in operands]


def main(path):
    rng = np.random.default_rng(0)
    arrays = {}
    for name, function in FUNCTIONS.items():
        kernel = function.signature.kernel
        for index, loop in enumerate(kernel.loops):
            operands = affordable(function, elementwise_operands(kernel, loop, rng), rng)
            for k, x in enumerate([*operands, np.stack(as_tuple(function(*operands, None)), -1)]):
                arrays[f"{name} {index} {k}"] = x
    for dtype in ("float32", "float64"):
        x = 30 * rng.standard_normal((37, 70, 41)).astype(dtype)
        x[rng.random(x.shape) < 0.05] = -np.inf
        x[0, 0], x[5, 5, 5], x[9, 9, 9] = -np.inf, np.inf, np.nan
        arrays[f"rows {dtype}"] = x
        for name in REDUCTIONS:
            for axis in range(x.ndim):
                arrays[f"reduce {name} {dtype} {axis}"] = getattr(xspecial, name)(x, axis=axis)
    np.savez(path, **arrays)


if __name__ == "__main__":
    main(sys.argv[1])
