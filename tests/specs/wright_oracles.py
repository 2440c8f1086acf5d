"""Wright's function in Arb, from its series (DLMF 10.46.1)."""

import math

from flint import arb, arb_series, ctx

# A bell that peaks before this term is summed from the first.
NEAR_PEAK = 24


def _reciprocal_slope(z):
    """The slope of 1 / Gamma(z), by reflection on the left."""
    if z > 0.5:
        return -z.digamma() * z.rgamma()
    sin, cos = z.sin_cos_pi()
    return (1 - z).gamma() * (cos - sin * (1 - z).digamma() / arb.pi())


def _factor(slope, n, k, z):
    if not slope:
        return z.rgamma()
    return _reciprocal_slope(z) * (k + n if slope == "a" else 1)


def _peak(a, b, x):
    """Return about where the terms for positive a, b and x are largest."""
    low, high, log_x = -5.0, 709.78, math.log(x)
    for _ in range(14):
        u = (low + high) / 2
        falls = u + a * math.log(min(a * math.exp(u) + b + 0.5, 1e308)) > log_x
        low, high = (low, u) if falls else (u, high)
    return math.exp(low)


def _from_the_first(slope, n, a, b, x, falls_from, bits):
    """Term by term, until they are small and can only fall."""
    total, size, power, z, k, least = arb(0), arb(0), arb(1), b, 0, arb(2) ** -bits
    while True:
        term = power * _factor(slope, n, k, z)
        total += term
        size += abs(term)
        if k > falls_from:
            bound = abs(term) if z > 2 else abs(power) * (abs(z) + 3).gamma() * (k + n + 1)
            if not bound > size.upper() * least:
                return total + arb(0, (8 * size * least).upper())
        k += 1
        power *= x / k
        z += a


def _from_the_peak(slope, n, a, b, x, peak, bits):
    """Every h-th term of a wide bell. What that misses is exp(-2 pi^2 variance / h^2)."""
    k, log_x, least = arb(peak), x.log(), arb(2) ** -bits
    while True:
        z = a * k + b
        variance = k / (1 + a * a * k / z)
        step = ((k + 1).digamma() + a * z.digamma() - log_x) * variance
        k = (k - step).mid()
        if not step * step > variance + 4:
            break
    start = int(k.floor().unique_fmpz())
    if variance * least > 2**16:
        # Laplace's method, whose relative error is about one over the variance.
        height = (k * log_x - (k + 1).lgamma()).exp() * _factor(slope, n, k, a * k + b)
        return height * (2 * arb.pi() * variance).sqrt() * arb(1, least)
    stride = max(int(math.sqrt(max(float(variance) - bits / 4, 0) * 22 / bits)), 1)
    total, size = arb(0), arb(0)
    for k, step in ((start, stride), (start - stride, -stride)):
        while k >= 0:
            term = (k * log_x - arb(k + 1).lgamma()).exp() * _factor(slope, n, k, a * k + b)
            total += term
            size += abs(term)
            if not abs(term) > size.upper() * least:
                break
            k += step
    return (total + arb(0, (8 * size * least).upper())) * stride


def _falls_from(a, b, x):
    """A k past which the terms' envelope falls, whatever the signs."""
    k = 2
    while True:
        z = a * k + b
        if a > 0 and z > 2:
            growth = -a * math.log(z - 1)
        else:
            growth = max(-a, 0) * math.log(abs(a * k) + abs(b) + 2) + 0.2
        if math.log(abs(x) / k + 1e-300) + growth < -0.1:
            return k
        k += 1 + k // 8


def wright(a, b, x, n=0, slope=""):
    """The n-th derivative in x, and its slope in "a" or "b"."""
    bits, shifted = ctx.prec - 44, b + n * a
    # Exact sums, beside a pole of Gamma.
    exact_bits = max(-math.frexp(a)[1], -math.frexp(b)[1], 0) if min(a, b) < 0 else 0
    peak = _peak(a, max(shifted, 0), x) if a > 0 and x > 0 else 0
    with ctx.workprec(ctx.prec + exact_bits + int(math.log2(1 + peak + a + abs(b)))):
        operands = arb(a), b + n * arb(a), arb(x)
        if a == 0 or x == 0:
            return _factor(slope, n, arb(x), operands[1]) * arb(x).exp()
        if peak > NEAR_PEAK and (shifted >= 0 or a * peak > 8 * (bits - shifted)):
            return _from_the_peak(slope, n, *operands, peak, bits)
        return _from_the_first(slope, n, *operands, _falls_from(a, shifted, x), bits)


def log_wright(a, b, x):
    return wright(a, b, x).log()


def log_slope(position, a, b, x):
    slope = wright(a, b, x, 1) if position == 2 else wright(a, b, x, 0, "ab"[position])
    return slope / wright(a, b, x)


def log_derivative_in_x(n, a, b, x):
    """By Arb's logarithm of the Taylor series."""
    ctx.cap = n + 1
    terms = [wright(a, b, x, j) / math.factorial(j) for j in range(n + 1)]
    coefficients = arb_series(terms, prec=n + 1).log().coeffs()
    return coefficients[n] * math.factorial(n) if len(coefficients) > n else arb(0)
