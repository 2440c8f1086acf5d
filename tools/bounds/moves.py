"""Ways to move a set of points, which is a structured array with a field for each operand."""

from functools import cache

import numpy as np


def columns(points):
    return [points[name] for name in points.dtype.names]


def parts(points):
    """Return writable views of the real numbers. Orders are not among them."""
    floating = [x for x in columns(points) if x.dtype.kind in "fc"]
    return [part for x in floating for part in ((x.real, x.imag) if x.dtype.kind == "c" else (x,))]


@cache
def _landmarks(dtype):
    """Return sets of sizes at which kernels tend to change method, or something overflows."""
    info = np.finfo(dtype)
    ends = np.array([info.max, info.tiny, info.smallest_subnormal, info.eps], float)
    logs = np.outer(abs(np.log(ends)), [0.25, 0.5, 1, 2]).ravel()
    sets = [
        [0, 0.5, 1, 1, 2, *ends],
        np.arange(41) / 2,
        np.concatenate([np.arange(400) / 2, np.arange(64) / 16, np.arange(16) * np.pi / 4]),
        np.exp2(np.arange(-2 * info.nmant, 2 * info.nmant + 8)),
        np.exp2(np.arange(info.minexp - info.nmant, info.maxexp)),
        np.concatenate([logs, np.sqrt(logs), np.sqrt(ends), np.cbrt(ends), ends / 2, ends / 4]),
    ]
    return [np.array(sizes, dtype) for sizes in sets]


def _step(rng, x, _, bits=None):
    """Go a number of floats that is spread evenly in its logarithm."""
    size = abs(x).view(f"i{x.itemsize}")
    far = np.exp2(rng.uniform(0, bits or np.finfo(x.dtype).nmant + 4, len(x)))
    steps = (far * rng.choice([-1, 1], len(x))).astype(size.dtype)
    return np.copysign(abs(size + steps).view(x.dtype), x)


def _on_or_beside(rng, x):
    return np.where(rng.random(len(x)) < 0.5, x, _step(rng, x, None, rng.choice([2, 12])))


def _landmark(rng, x, _):
    sizes = rng.permuted([rng.choice(sizes, len(x)) for sizes in _landmarks(x.dtype)], axis=0)[0]
    return _on_or_beside(rng, np.copysign(sizes, x))


def _shorten(rng, x, _):
    """Keep a few bits: the edges of a table's intervals."""
    mantissa, exponent = np.frexp(x)
    bits = rng.integers(1, 8, len(x))
    return _on_or_beside(rng, np.ldexp(np.round(np.ldexp(mantissa, bits)), exponent - bits))


def _half_integer(rng, x, _):
    return _on_or_beside(rng, np.round(2 * x) / 2)


def _rescale(rng, x, _):
    reach = np.finfo(x.dtype).maxexp ** rng.random(len(x)) * rng.choice([-2, 2], len(x))
    return np.ldexp(x, reach.astype(int))


def _follow(rng, x, other):
    """Make a sum, difference, product or quotient with another part simple."""
    simple = rng.choice(np.array([0, 0, 0, 0.5, 1, -1, 2], x.dtype), len(x))
    tied = [simple + other, simple - other, np.copysign(1 / other, x), np.sqrt(abs(other))]
    return _on_or_beside(rng, np.choose(rng.integers(len(tied), size=len(x)), tied))


def _negate(rng, x, _):
    return -x


MOVES = {
    _step: 8,
    _landmark: 3,
    _shorten: 1,
    _half_integer: 1,
    _rescale: 2,
    _follow: 1,
    _negate: 0.5,
}


def mutate(rng, points, keep_signs):
    """Return the points with one or more parts of each moved."""
    moved, weights = points.copy(), np.array([*MOVES.values()])
    before, after = parts(points), parts(moved)
    certain = rng.integers(len(before), size=len(points))
    for k, (old, new) in enumerate(zip(before, after, strict=True)):
        other = after[(k + rng.integers(1, max(2, len(after)))) % len(after)]
        choice = rng.choice(len(MOVES), len(points), p=weights / weights.sum())
        choice[(certain != k) & (rng.random(len(points)) < 0.5)] = -1
        for index, move in enumerate(MOVES):
            chosen = choice == index
            new[chosen] = move(rng, old[chosen], other[chosen])
        np.copyto(new, old, where=~np.isfinite(new))
        if keep_signs:
            np.copysign(new, old, out=new)
    return moved
