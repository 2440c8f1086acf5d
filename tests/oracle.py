"""Errors in ULP, against Arb."""

import math

import numpy as np
from flint import acb, arb, ctx

GUARD_BITS = 70


def exact(oracle, *arguments):
    """Evaluate at rising precision until the ball is tight, or far below every subnormal."""
    for precision in (128, 256, 1024, 4096, 16384):
        with ctx.workprec(precision):
            value = acb(oracle(*arguments))
            radius = value.real.rad() + value.imag.rad()
            if radius <= value.abs_lower() / 2**GUARD_BITS or value.abs_upper() < arb(2) ** -1200:
                return value
    raise ArithmeticError(f"Arb cannot settle the value at {arguments}")


def ulp_error(got, truth, info):
    """Return the error of the worse part, in ULP of the larger part of the truth."""
    with ctx.workprec(256):
        parts = [truth.real.mid(), truth.imag.mid()]
        mantissa, exponent = max(abs(part).mid() for part in parts).man_exp()
        binade = int(exponent) + int(mantissa).bit_length() - 1 if mantissa else info.minexp
        ulp = arb(2) ** (max(binade, info.minexp) - info.nmant)
        limit = arb(2) ** info.maxexp
        errors = []
        for mine, true in zip((got.real, got.imag), parts, strict=True):
            if math.isnan(mine):
                return math.inf
            # Infinity stands for everything from the first value that would overflow on.
            if math.isinf(mine):
                shortfall = limit - true * math.copysign(1, mine)
                errors.append(max(0.0, float(shortfall / ulp)))
            else:
                errors.append(float(abs(mine - true) / ulp))
        return max(errors)


def errors(oracle, operands, results, info=None):
    """Return each element's error."""
    info = info or (np.finfo(results.dtype) if results.dtype.kind in "fc" else None)

    def error(got, arguments):
        truth = oracle(*arguments) if info is None else exact(oracle, *arguments)
        if info is None:
            return 0 if (got - truth) % 256**results.itemsize == 0 else math.inf
        return ulp_error(got, truth, info)

    rows = zip(*(x.tolist() for x in operands), results.tolist(), strict=True)
    return np.array([error(got, arguments) for *arguments, got in rows])


def measure(spec, region, dtype, count, seed=0):
    """Return the worst error in a region, and the arguments that give it."""
    operands = region.sample(dtype, count, seed)
    regular = ~spec.singular(*operands)
    operands = [x[regular] for x in operands]
    found = errors(spec.oracle, operands, spec.function(*operands))
    return found.max(), tuple(x[found.argmax()].item() for x in operands)
