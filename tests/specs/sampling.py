"""Samplers: functions of (rng, dtype, count) that return an array."""

import numpy as np


def _ordinal(x):
    """Number the floats in order."""
    bits = np.abs(x).view(f"i{x.itemsize}").astype(np.int64)
    return np.where(np.signbit(x), -bits, bits)


def _from_ordinal(k, dtype):
    return np.copysign(np.abs(k).astype(f"i{dtype.itemsize}").view(dtype), np.sign(k).astype(dtype))


def every_ulp(low=-np.inf, high=np.inf):
    """Each finite float strictly between the limits is equally likely."""

    def sample(rng, dtype, count):
        with np.errstate(over="ignore"):
            first, last = _ordinal(np.array([low, high]).astype(dtype))
        return _from_ordinal(rng.integers(first + 1, last, count), dtype)

    return sample


def uniform(low, high):
    return lambda rng, dtype, count: rng.uniform(low, high, count).astype(dtype)


def spread(low, high):
    """Evenly in the logarithm."""
    return lambda rng, dtype, n: np.exp(rng.uniform(np.log(low), np.log(high), n)).astype(dtype)


def beside(centres):
    """Within 1 to a million ULP of a sampler's values, mostly very near."""

    def sample(rng, dtype, count):
        steps = np.exp2(20 * rng.random(count) ** 3).astype(np.int64) - rng.integers(0, 2, count)
        middle = _ordinal(centres(rng, dtype, count).astype(dtype))
        return _from_ordinal(middle + steps * rng.choice([-1, 1], count), dtype)

    return sample


def around(centres):
    """At distances spread evenly in their logarithm from 2^-30 to 2^-3, in any direction."""

    def sample(rng, dtype, count):
        turn = (
            np.exp(2j * np.pi * rng.random(count))
            if dtype.kind == "c"
            else rng.choice([-1, 1], count)
        )
        return (centres(rng, dtype, count) + turn * np.exp2(rng.uniform(-30, -3, count))).astype(
            dtype
        )

    return sample


def mixed(*samplers):
    """Each value comes from one of the samplers."""

    def sample(rng, dtype, count):
        drawn = [sampler(rng, dtype, count) for sampler in samplers]
        return np.choose(rng.integers(0, len(drawn), count), drawn)

    return sample


def one_of(values):
    """Values from a sequence, or from a function that computes one."""
    return lambda rng, dtype, count: rng.choice(
        values() if callable(values) else values, count
    ).astype(dtype)


def whole(sampler, offset=0.0):
    return lambda rng, dtype, count: np.floor(sampler(rng, dtype, count)) + dtype.type(offset)


def either_sign(sampler):
    return lambda rng, dtype, n: sampler(rng, dtype, n) * rng.choice([-1, 1], n).astype(dtype)


def orders(low, high):
    """Integers from low to high inclusive, spread evenly in their logarithm if the span is long."""

    def sample(rng, dtype, count):
        if high - low < 32:
            return rng.integers(low, high + 1, count)
        return np.exp(rng.uniform(np.log(low), np.log(high), count)).astype(np.int64)

    return sample


def plane(real, imag):
    def sample(rng, dtype, count):
        z = np.empty(count, dtype)
        z.real, z.imag = real(rng, z.real.dtype, count), imag(rng, z.real.dtype, count)
        return z

    return sample


def ring(modulus):
    """Complex numbers of any phase."""

    def sample(rng, dtype, count):
        turn = np.exp(1j * rng.uniform(-np.pi, np.pi, count))
        return (modulus(rng, np.finfo(dtype).dtype, count) * turn).astype(dtype)

    return sample


def any_integer(rng, dtype, count):
    """Integers of every length, the extremes among them; or bools."""
    if dtype.kind == "b":
        return rng.random(count) < 0.5
    info = np.iinfo(dtype)
    x = rng.integers(info.min, info.max, count, dtype, endpoint=True)
    x >>= rng.integers(0, info.bits, count, dtype)
    return np.where(
        rng.random(count) < 0.05, rng.choice(np.array([info.min, info.max], dtype), count), x
    )
