"""Record operands and this build's results, for compare.py to hold other builds to."""

import sys

import numpy as np

import xspecial
from tests.specs import SPECS
from xspecial import _samples
from xspecial._core.arrays import as_tuple
from xspecial._core.signature import FUNCTIONS

MIXED, PER_REGION = 1000, 30
REDUCTIONS = ("logsumexp", "softmax", "log_softmax", "logcumsumexp")


def elementwise_operands(kernel, loop, rng):
    mixed = _samples.operands(loop, MIXED, rng)
    spec = next((spec for spec in SPECS if spec.compiled == kernel), None)
    if not spec or loop.dtype not in spec.dtypes or spec.loop(loop.dtype) != loop:
        return mixed
    # The spec's regions reach the poles, zeros and other rare paths.
    regions = spec.sample_everywhere(loop.dtype, PER_REGION)
    return [np.concatenate([a, b], dtype=a.dtype) for a, b in zip(mixed, regions, strict=True)]


def main(path):
    rng = np.random.default_rng(0)
    arrays = {}
    for name, function in FUNCTIONS.items():
        kernel = function.signature.kernel
        for index, loop in enumerate(kernel.loops):
            operands = elementwise_operands(kernel, loop, rng)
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
