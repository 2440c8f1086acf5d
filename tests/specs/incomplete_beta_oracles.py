"""The incomplete beta function in Arb, by methods that the kernels do not use.

Arb's own `beta_lower` is slow or inconclusive for large parameters. A variate is given here by two
exact weights, x = u / (u + v), so that 1 - x is as accurate as x.
"""

import math
from functools import cache

from flint import acb, arb, ctx

# Enough bits for a sum or product of a few doubles to be exact.
EXACT = 4400
# A tail below exp(-this) counts as 0.
HOPELESS = 900
# No offset beyond this leaves a quantile or its derivatives within the range of a double.
FARTHEST = 40000
NODES = 56


def bits_of(x):
    """Return about log2(x), or 0 if x is below 1."""
    mantissa, exponent = arb(x).mid().man_exp()
    return max(0, int(exponent) + int(mantissa).bit_length())


def more_bits(count):
    return ctx.workprec(ctx.prec + int(count))


def power_term(a, b, u, v):
    """Return x^a (1 - x)^b / B(a, b)."""
    with more_bits(bits_of(a + b) + 16):
        log_beta = a.lgamma() + b.lgamma() - (a + b).lgamma()
        exponent = -a * (v / u).log1p() - b * (u / v).log1p() - log_beta
        return exponent.exp()


def _by_series(a, b, u, v):
    """DLMF 8.17.8 for x <= 1/2. Arb bounds the terms that are left out."""
    x = u / (u + v)
    mean = float((a + b) * x)
    terms = 2 * max(0, mean - float(a)) + 1.5 * ctx.prec + 2 * math.sqrt(ctx.prec * mean)
    if (ratio := max(float(x), mean / float(a + 1), 1e-300)) < 0.5:
        terms = min(terms, 4 - ctx.prec / math.log2(ratio))
    return power_term(a, b, u, v) / a * acb(x).hypgeom([a + b, 1], [a + 1], n=int(terms)).real


@cache
def _gauss_legendre():
    with ctx.workprec(200):
        pairs = [arb.legendre_p_root(NODES, k, weight=True) for k in range(NODES)]
        return [(((node + 1) / 2).mid(), (weight / 2).mid()) for node, weight in pairs]


def _by_quadrature(a, b, u, v):
    """For x below the mean of large a and b, or far below it, integrate in log(x / (1 - x)).

    That is right to about 2^-100. The integrand is nearly Gaussian or exponential there,
    and has fallen by exp(-80) at the far end.
    """
    c, x, y = a + b, u / (u + v), v / (u + v)
    gap = a * y - b * x
    length = 160 / (gap + (gap * gap + 160 * c * x * y).sqrt())
    total = arb(0)
    for node, weight in _gauss_legendre():
        s = node * length
        total += weight * (-a * s - c * (x * (-s).expm1()).log1p()).exp()
    return power_term(a, b, u, v) * length * total


def tails(a, b, u, v, deep=False):
    """Return I and 1 - I, each to about the working precision. Unless `deep`, a tiny one is 0."""
    with more_bits(bits_of(a + b) + bits_of(1 / min(a, b)) + 16):
        scale = (a + b) / (u + v)
        # Chernoff's bound on the tail beyond x.
        drop = float(-a * (u * scale / a).log() - b * (v * scale / b).log())
        above_mean, large = u * b > v * a, a * b > 300 * (a + b)
        mirrored = above_mean if large or drop > HOPELESS else u > v
        arguments = (b, a, v, u) if mirrored else (a, b, u, v)
        with more_bits(1.5 * drop if mirrored != above_mean else 0):
            method = _by_quadrature if large or arguments[2] > arguments[3] else _by_series
            tail = arb(0) if drop > HOPELESS and not deep else method(*arguments)
            return (1 - tail, tail) if mirrored else (tail, 1 - tail)


def _weights(x):
    with ctx.workprec(EXACT):
        return arb(x), 1 - arb(x)


def beta_tails(a, b, x):
    return tails(arb(a), arb(b), *_weights(x))


def beta_density(a, b, x):
    u, v = _weights(x)
    return power_term(arb(a), arb(b), u, v) / (u * v)


def beta_density_derivative(n, a, b, x):
    """Differentiate in x, by Leibniz's rule."""
    with more_bits(bits_of(a) + bits_of(b)):
        with more_bits(n * max(bits_of(a), bits_of(b))):
            own, other = [arb(1)], [arb(1)]
            for k in range(n):
                own.append(own[k] * (arb(a) - 1 - k) / x)
                other.append(other[k] * (k + 1 - arb(b)) / (1 - arb(x)))
            total = sum(math.comb(n, k) * own[k] * other[n - k] for k in range(n + 1))
        return total * beta_density(a, b, x)


def student_density_derivative(n, df, t):
    """Differentiate in t: the terms are those of the binomial series of the density at t + h."""
    df, t = arb(df), arb(t)
    spread, power = df + t * t, (df + 1) / 2
    total = sum(
        power.rising(n - k)
        * (-1 / spread) ** (n - k)
        * (2 * t) ** (n - 2 * k)
        / (math.factorial(k) * math.factorial(n - 2 * k))
        for k in range(n // 2 + 1)
    )
    return total * math.factorial(n) * student_density(float(df), float(t))


def _student(df, t):
    with ctx.workprec(EXACT):
        return arb(df) / 2, arb(0.5), arb(df), arb(t) ** 2


def student_tails(df, t):
    if t == 0:
        return arb(0.5), arb(0.5)
    beyond = tails(*_student(df, t))[0] / 2
    return (beyond, 1 - beyond) if t < 0 else (1 - beyond, beyond)


def student_density(df, t):
    t = arb(2) ** -3000 if t == 0 else t
    return power_term(*_student(df, t)) / abs(arb(t))


def _step_to_root(a, b, u, v, targets):
    """Return a Newton step in log(u / v) on the logarithm of one tail, damped where that bends."""
    upper = u * max(b, 1) > v * max(a, 1)
    sign, tail = (-1 if upper else 1), tails(a, b, u, v)[upper]
    if tail == 0:
        return None
    rate = power_term(a, b, u, v) / tail
    step = (tail / targets[upper]).log() / rate
    bend = ((rate - sign * (a * v - b * u) / (u + v)) * step).mid()
    return -sign * step * (bend.log1p() / bend if bend > 0 else 1)


def odds(a, b, p):
    """Return x / (1 - x) at which I is p, as a ball whose radius covers the last step."""
    a, b, targets = arb(a), arb(b), _weights(p)
    sharpness = bits_of(min(a, b)) // 2
    enough = arb(2) ** -(ctx.prec + sharpness)
    with more_bits(2 * sharpness + bits_of(1 / min(a, b)) + 32):
        split, offset = arb(max(a, 1)) / max(b, 1), arb(0)
        for _ in range(100):
            u = (split * offset.exp()).mid()
            step = _step_to_root(a, b, u, arb(1), targets)
            if step is None:  # too far out to evaluate
                offset = (offset * 0.9).mid()
                continue
            if abs(offset) == FARTHEST and step * offset > 0:
                return u
            if step * step * 2**sharpness < enough:
                return u * (step + arb(0, enough)).exp()
            offset = max(arb(-FARTHEST), min(arb(FARTHEST), (offset + step).mid()))
    raise ArithmeticError(f"no root for {a}, {b}, {p}")


def beta_quantile(a, b, p):
    return 1 / (1 + 1 / odds(a, b, p))


def student_quantile(df, p):
    if p == 0.5:
        return arb(0)
    with ctx.workprec(EXACT):
        a, beyond = arb(df) / 2, 2 * min(_weights(p))
    return (df / odds(a, 0.5, beyond)).sqrt() * (-1 if p < 0.5 else 1)


def difference(function, position, sharpness=0):
    """Return a central difference in a positive argument, whose error is about 2^-70.

    The function may change over as little as 2^-sharpness of that argument.
    """

    def slope(*arguments):
        bits = 46 + sharpness
        with ctx.workprec(EXACT):
            step = arb(arguments[position]) * arb(2) ** -bits
            ends = [arguments[position] + step, arguments[position] - step]
        with more_bits(bits):
            high, low = (
                function(*arguments[:position], x, *arguments[position + 1 :]) for x in ends
            )
            return (high - low) / (2 * step)

    return slope


def _shape_slope(position, a, b, u, v):
    """Return the slope of I in a or b, from the tail that is below about 1/2."""
    upper = tails(a, b, u, v)[0] > 0.5
    slope = difference(lambda *args: tails(*args)[upper], position, bits_of(min(a, b)) // 2)
    return slope(a, b, u, v) * (-1 if upper else 1)


def beta_slope(position, a, b, x):
    if position == 2:
        return beta_density(a, b, x)
    return _shape_slope(position, arb(a), arb(b), *_weights(x))


def student_slope(position, df, t):
    if position == 1:
        return student_density(df, t)
    if t == 0:
        return arb(0)
    with more_bits(bits_of(df)):
        slope = difference(lambda n: tails(*_student(n, t))[0], 0)(df)
    return slope / (2 if t < 0 else -2)


def beta_quantile_slope(position, a, b, p):
    a, b, v = arb(a), arb(b), arb(1)
    u = odds(a, b, p).mid()
    above = 1 if position == 2 else -_shape_slope(position, a, b, u, v)
    return above * u / (1 + u) ** 2 / power_term(a, b, u, v)


def student_quantile_slope(position, df, p):
    t = student_quantile(df, p).mid()
    return (1 if position == 1 else -student_slope(0, df, t)) / student_density(df, t)
