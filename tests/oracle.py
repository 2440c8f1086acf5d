"""Errors in ULP, against Arb."""

import math

import numpy as np
from flint import acb, arb, ctx

GUARD_BITS = 70
PRECISIONS = (128, 256, 1024, 4096, 16384)
# Results of 11 bits or fewer need less of both, and Arb is quickest within one machine word.
HALF_GUARD_BITS = 30
HALF_PRECISIONS = (64, *PRECISIONS)
NEGLIGIBLE = arb(2) ** -1200


def _settled(ball, bits):
    """Return whether a ball is tight, or far below every subnormal."""
    return ball.rel_accuracy_bits() >= bits or ball.abs_upper() < NEGLIGIBLE


def exact_values(oracle, rows, each_part=False, half=False):
    """Evaluate each row of arguments at rising precision, until its ball is settled."""
    values, pending = [None] * len(rows), range(len(rows))
    bits, precisions = (HALF_GUARD_BITS, HALF_PRECISIONS) if half else (GUARD_BITS, PRECISIONS)
    for precision in precisions:
        with ctx.workprec(precision):
            for k in pending:
                values[k] = acb(oracle(*rows[k]))
            if each_part:
                pending = [
                    k
                    for k in pending
                    if not (_settled(values[k].real, bits) and _settled(values[k].imag, bits))
                ]
            else:
                pending = [k for k in pending if not _settled(values[k], bits)]
    if pending:
        raise ArithmeticError(f"Arb cannot settle the value at {rows[pending[0]]}")
    return values


def envelope(*terms):
    """Return a `least`: the root of the sum of the squares of some oracles."""

    def least(*operands):
        rows = list(zip(*(x.tolist() for x in operands), strict=True))
        # A few digits are enough, and a term can be exactly 0.
        with ctx.workprec(256):
            sizes = [sum(abs(acb(term(*row))).mid() ** 2 for term in terms).sqrt() for row in rows]
        return np.minimum([float(size) for size in sizes], np.finfo(float).max)

    return least


def settled_size(oracle):
    """Return a `least` from one oracle that may need many digits."""

    def least(*operands):
        rows = list(zip(*(x.tolist() for x in operands), strict=True))
        sizes = [float(abs(value)) for value in exact_values(oracle, rows, half=True)]
        return np.minimum(sizes, np.finfo(float).max)

    return least


def exact(oracle, *arguments):
    return exact_values(oracle, [arguments])[0]


def _part_error(mine, true, size, info):
    """Return the error in ULP of `size`."""
    if math.isnan(mine):
        return math.inf
    mantissa, exponent = size.man_exp()
    binade = int(exponent) + int(mantissa).bit_length() - 1 if mantissa else info.minexp
    ulp = arb((1, max(binade, info.minexp) - info.nmant))
    # Infinity stands for everything from the first value that would overflow on.
    if math.isinf(mine):
        return max(0.0, float((arb(2) ** info.maxexp - true * math.copysign(1, mine)) / ulp))
    return float(abs(mine - true) / ulp)


def ulp_errors(results, truths, info, each_part, least):
    """Return the error of the worse part, in ULP of the larger part of the truth, or of `least`."""
    got = results.astype(complex).view(float).reshape(-1, 2)
    with ctx.workprec(256), np.errstate(all="ignore"):
        high = [complex(truth) for truth in truths]
        # One double holds the truth to far below the ULP of a narrower result.
        pairs = zip(truths, high, strict=True)
        low = [complex(t - near) for t, near in pairs] if info.bits == 64 else [0] * len(high)
        high, low = (np.array(x, complex).view(float).reshape(-1, 2) for x in (high, low))
        size = np.where(high * np.sign(low) < 0, np.nextafter(abs(high), 0), abs(high))
        size = np.maximum(size if each_part else size.max(1, keepdims=True), least[:, None])
        binade = np.where(size > 0, np.frexp(size)[1] - 1, info.minexp)
        ulp = np.ldexp(1.0, np.maximum(binade, info.minexp) - info.nmant)
        overflows = np.isinf(got) & (high * np.sign(got) > 2.0 * float(info.max))
        overflows &= results.dtype.kind != "c"  # where the other part needs this one's size
        found = np.where(overflows, 0, abs(got - high - low) / ulp).max(1)
        # Two doubles cannot hold the truth at the ends of their own range.
        for k in np.flatnonzero(~np.isfinite(found) | (ulp < 2.0**-1050).any(1)):
            parts = [truths[k].real.mid(), truths[k].imag.mid()]
            sizes = [max(abs(part).mid(), arb(least[k])) for part in parts]
            found[k] = max(
                _part_error(mine, true, own if each_part else max(sizes), info)
                for mine, true, own in zip(got[k].tolist(), parts, sizes, strict=True)
            )
    return found


def errors(oracle, operands, results, info=None, each_part=False, least=0):
    """Return each element's error."""
    rows = list(zip(*(x.tolist() for x in operands), strict=True))
    if info is None and results.dtype.kind not in "fc":
        pairs = zip(results.tolist(), rows, strict=True)
        wrong = [(got - oracle(*row)) % 256**results.itemsize != 0 for got, row in pairs]
        return np.where(wrong, math.inf, 0)
    info = info or np.finfo(results.dtype)
    truths = exact_values(oracle, rows, each_part, half=info.bits == 16)
    least = np.broadcast_to(np.asarray(least, float), len(rows))
    return ulp_errors(results, truths, info, each_part, least)


def measure(spec, region, dtype, count, seed=0):
    """Return the worst error in a region, and the arguments that give it."""
    # A region of few samples may draw only singular ones.
    for attempt in range(20):
        operands = region.sample(dtype, count, seed + 1000 * attempt)
        with np.errstate(all="ignore"):
            regular = ~spec.singular(*operands)
        if regular.any():
            break
    operands = [x[regular] for x in operands]
    results = spec.function(*operands)
    found = errors(spec.oracle, operands, results, None, spec.each_part)
    # A scale can be slow to compute, and only lowers an error.
    if region.least and (again := found > region.bound / 64).any():
        rows = [x[again] for x in operands]
        with np.errstate(all="ignore"):
            least = region.least(*rows)
        found[again] = errors(spec.oracle, rows, results[again], None, spec.each_part, least)
    return found.max(), tuple(x[found.argmax()].item() for x in operands)
