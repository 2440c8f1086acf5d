"""The Struve functions in Arb. `sign` is -1 for H and 1 for L."""

import math

from flint import arb, ctx


def _series(sign, v, x):
    """DLMF 11.2.1 and 11.2.2, with the bits that it can cancel."""
    with ctx.workprec(ctx.prec + int(1.5 * float(x))):
        half = x / 2
        total = (sign * half * half).hypgeom([1], [1.5, v + 1.5], regularized=True)
        return total * half ** (v + 1)


def falling_powers(sign, v, x):
    """DLMF 11.6.1 and 11.6.2, for an x at which the terms fall below the precision."""
    ratio, least = -4 * sign / (x * x), arb(2) ** -ctx.prec
    term, total, k = arb(1), arb(0), 0.5
    while abs(term) > least:
        total += term
        term *= ratio * k * (v - k)
        k += 1
    total += arb(0, 8 * abs(term).upper())
    return -sign * total * (x / 2) ** (v - 1) * (v + 0.5).rgamma() / arb.pi().sqrt()


def _is_large(v, x):
    return x > 2 * abs(v) + 2 * ctx.prec


def value(sign, v, x):
    v, x = arb(v), arb(x)
    if x < 0:
        return value(sign, v, -x) * (-1) ** ((int(float(v)) + 1) % 2)
    if _is_large(v, x):
        return falling_powers(sign, v, x) + (x.bessel_i(v) if sign > 0 else x.bessel_y(v))
    return _series(sign, v, x)


def _bits_to_add(*numbers):
    """How many more bits keep these doubles exact beside numbers near 1."""
    return max(abs(math.frexp(number)[1]) for number in numbers)


def slope_in_x(sign, v, x):
    """DLMF 11.4.27, which holds for L too."""
    with ctx.workprec(ctx.prec + _bits_to_add(v)):
        return value(sign, arb(v) - 1, x) - v * value(sign, v, x) / x


def slope_in_order(sign, v, x):
    """A central difference, whose step is so short that it misses only 2^-100."""
    step = arb(2) ** -64
    with ctx.workprec(ctx.prec + 64 + _bits_to_add(v)):
        if sign > 0 and v == 0 and _is_large(v, x):
            # The slope of I is -K there (DLMF 10.38.4), which no difference could resolve.
            gap = falling_powers(sign, step, arb(x)) - falling_powers(sign, -step, arb(x))
            return gap / (2 * step) - arb(x).bessel_k(0)
        return (value(sign, v + step, x) - value(sign, v - step, x)) / (2 * step)


def derivative_in_x(sign, n, v, x):
    """The power series, differentiated term by term, or at a large x a central difference."""
    if x > 400:
        step = arb(2) ** -48
        with ctx.workprec(ctx.prec + 48 * n + _bits_to_add(x)):
            values = (value(sign, v, x + step * (n / 2 - m)) for m in range(n + 1))
            return sum(math.comb(n, m) * (-1) ** m * y for m, y in enumerate(values)) / step**n
    with ctx.workprec(ctx.prec + int(1.5 * x) + _bits_to_add(v)):
        falls_from = x + abs(v) + n
        v, half, least = arb(v), arb(x) / 2, arb(2) ** -ctx.prec
        total, power, k = arb(0), arb(1.5).rgamma(), 0
        while True:
            term = power * (v + k + 1.5).rgamma() * (v + (2 * k + 2 - n)).rising(n)
            total += term
            if k > falls_from and not abs(term) > abs(total).upper() * least:
                return total * half ** (v + 1) / (2 * half) ** n
            power *= sign * half * half / (k + 1.5)
            k += 1
