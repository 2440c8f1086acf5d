"""Estimates of error that need no oracle. They only choose which points Arb sees first."""

import numpy as np

from .moves import columns, parts

LINE = 16
_CUBICS = np.linalg.qr(np.vander(np.linspace(-1, 1, LINE), 4))[0]
# Takes equally spaced values to what is left of them after the best cubic.
_ROUGH_PART = np.eye(LINE) - _CUBICS @ _CUBICS.T


def _in_ulp(deviation, value, info, each_part):
    def binade(size):
        return np.ldexp(info.eps / 2, np.frexp(np.maximum(size, info.tiny))[1], dtype=float)

    if value.dtype.kind != "c":
        return abs(deviation) / binade(abs(value))
    sizes = [abs(value.real), abs(value.imag)]
    real, imag = map(binade, sizes) if each_part else [binade(np.maximum(*sizes))] * 2
    return np.maximum(abs(deviation.real) / real, abs(deviation.imag) / imag)


def against_double(spec, points):
    """Return single-precision points with their distance from the double-precision result."""
    operands = columns(points)
    wide = [
        x.astype(np.promote_types(x.dtype, float)) if x.dtype.kind in "fc" else x for x in operands
    ]
    single, double = spec.function(*operands), spec.function(*wide)
    found = _in_ulp(single - double, double, np.finfo(single.dtype), spec.each_part)
    found[single == double.astype(single.dtype)] = 0
    return points, np.where(np.isnan(found), np.inf, found)


def against_neighbours(spec, points, rng):
    """Return the roughest point of a short line from each point, and how far it sticks out.

    A function is a cubic along so short a line, so the rest is rounding error, or a step at a seam.
    """
    lines = np.repeat(points[:, None], LINE, 1)
    for part in parts(lines):
        start = part[:, :1].copy()
        floats = np.floor(np.exp2(30 * rng.random(start.shape) ** 0.5))
        moves = (rng.random(start.shape) < 0.8) & (2 * start % 1 != 0)
        # Going toward zero keeps every point exact.
        part -= np.nan_to_num(np.spacing(start)) * floats * moves * np.arange(LINE)
    values = spec.function(*columns(lines))
    change = values - values[:, :1]
    found = _in_ulp(change @ _ROUGH_PART, values, np.finfo(float), spec.each_part)
    # Beside a pole or zero, or where it oscillates, the function is no cubic.
    found[~(abs(change[:, -1]) < 2.0**-15 * abs(values[:, 0]))] = 0
    lone_infinity = np.isinf(values) & ~np.isinf(values[:, -1:])
    found[np.isnan(values) | lone_infinity] = np.inf
    index = np.arange(len(points)), np.nan_to_num(found).argmax(1)
    return lines[index], found[index]
