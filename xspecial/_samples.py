"""Operands on which to compare one device's bits with another's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._kernels import INTEGER, LENGTH, ORDER, PARTIAL, Loop, pack_orders


def random_bits(dtype: Any, count: int, rng: np.random.Generator) -> NDArray[Any]:
    dtype = np.dtype(dtype)
    return np.frombuffer(rng.bytes(count * dtype.itemsize), dtype).copy()


def _values(name: str, count: int, rng: np.random.Generator) -> NDArray[Any]:
    """Return a shuffle of random bit patterns, special values and moderate values."""
    dtype = np.dtype(name)
    if dtype.kind == "b":
        return rng.random(count) < 0.5
    if dtype.kind == "c":
        return _values(np.finfo(dtype).dtype.name, 2 * count, rng).view(dtype)
    kinds = [random_bits(dtype, count, rng), rng.integers(-20, 21, count)]
    if dtype.kind == "f":
        info = np.finfo(dtype)
        special = [
            0,
            info.smallest_subnormal,
            info.smallest_normal,
            0.5,
            1,
            info.max,
            np.inf,
            np.nan,
        ]
        kinds += [
            np.copysign(rng.choice(special, count), rng.uniform(-1, 1, count)),
            rng.random(count),
            np.ldexp(rng.random(count), rng.integers(-4, 9, count)),
            np.ldexp(rng.uniform(-1, 1, count), rng.integers(-4, 9, count)),
        ]
    mixed: NDArray[Any] = rng.integers(len(kinds), size=count).choose(
        [kind.astype(dtype) for kind in kinds]
    )
    return mixed


def operands(loop: Loop, count: int, rng: np.random.Generator) -> list[Any]:
    # First and second derivatives in each operand.
    directions = np.eye(len(loop.inputs) - 1, dtype=int)
    partials = [
        pack_orders(orders) for orders in [*directions.tolist(), *(2 * directions).tolist()]
    ]
    choices = {ORDER: [*range(-1, 13), 50, 200], INTEGER: [*range(-20, 21)], PARTIAL: partials}
    if LENGTH in loop.inputs:
        # A table takes scalars. Degrees and orders up to 1 make six rows, and 2 and 3 are cuts.
        fixed = {LENGTH: 6, ORDER: 1, PARTIAL: partials[len(directions) - 1]}
        return [
            fixed.get(name)
            or (rng.choice([-1, 2, 3, 9], count) if name == INTEGER else _values(name, count, rng))
            for name in loop.inputs
        ]
    return [
        rng.choice(choices[name], count) if name in choices else _values(name, count, rng)
        for name in loop.inputs
    ]


def describe_difference(inputs: list[Any], got: Any, expected: Any) -> str | None:
    """Say how two results of one axis differ in their bits, if they do. All NaNs count as equal."""
    got, expected = (np.stack(x, -1) if isinstance(x, tuple) else x for x in (got, expected))
    if not all(map(np.ndim, inputs)):  # a table, whose rows come first
        got, expected = (x.swapaxes(0, 1).copy() for x in (got, expected))
    a, b = (x.view(x.real.dtype).reshape(len(x), -1) for x in (got, expected))
    bits = f"u{a.itemsize}"
    differ = (a.view(bits) != b.view(bits)) & ~(np.isnan(a) & np.isnan(b))
    places = np.flatnonzero(differ.any(axis=1))
    if not places.size:
        return None
    k = places[0]
    arguments = ", ".join(str(x[k] if np.ndim(x) else x) for x in inputs)
    return (
        f"{places.size} of {len(got)} differ; ({arguments}) gives {got[k]!s}, not {expected[k]!s}"
    )
