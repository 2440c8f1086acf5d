"""The polygamma family in Arb, and the hard inputs that come from it."""

import math
from functools import cache

import numpy as np
from flint import acb, acb_series, arb, ctx

from ..oracle import exact

# Arb's own zeta is slow beyond this exponent, and its power series long.
LARGE = 1500


def _hurwitz_right(s, q):
    """For Re q > 0, or Im q far from 0."""
    # Arb's error is absolute, which far out would take thousands of bits to overcome.
    if abs(q) > arb(s) * 2**40:
        rest = acb(arb(0, 1), arb(0, 1)) * abs(arb(s) / q) ** 3
        return q ** -arb(s) * (q / (arb(s) - 1) + 0.5 + arb(s) / (12 * q) + rest)
    if s <= LARGE or abs(q) > 100 * s:
        return acb(s).zeta(q)
    total, k = acb(0), 0
    while True:
        term = (-arb(s) * (q + k).log()).exp()
        total += term
        k += 1
        # The terms shrink, and after |q| more of them they do so geometrically.
        rest = term.abs_upper() * (4 * abs(q) + 4)
        if not rest > total.abs_upper() / 2 ** min(ctx.prec, 400):
            return total + acb(arb(0, rest), arb(0, rest))


def _periodic(s, z):
    """The sum of (z + k)^-s over all integers k, which is a derivative of pi cot(pi z)."""
    z -= z.real.floor()
    if s % 2 and z == 0.5:
        return acb(0)
    if s > 40 and abs(z.imag) < 40 + s**0.5:
        return _hurwitz_right(s, z) + (-1) ** s * _hurwitz_right(s, 1 - z)
    if abs(z.imag) > 2:
        # Its Fourier series, as a polylogarithm.
        turn = acb(0, 2 if z.imag > 0 else -2) * arb.pi()
        wave, total, k = (turn * z).exp(), acb(0), 1
        while True:
            term = arb(k) ** (s - 1) * wave**k
            total += term
            if k * abs(z.imag) > s and not abs(term) > total.abs_lower() / 2**ctx.prec:
                return (-turn) ** s / arb(s).gamma() * total
            k += 1
    ctx.cap = s
    return (-1) ** (s - 1) * arb.pi() * acb_series([z, 1], prec=s).cot_pi()[s - 1]


def hurwitz(s, q):
    q = acb(q)
    if q.real > 0:
        return _hurwitz_right(s, q)
    s = int(s)
    return _periodic(s, q) - (-1) ** s * _hurwitz_right(s, 1 - q)


def polygamma(n, z):
    if n == 0:
        return acb(z).digamma()
    return (-1) ** (n + 1) * arb(n + 1).gamma() * hurwitz(n + 1, z)


def zeta(s, q):
    # Below q^-s (1 + q / (s - 1)), which is far below every subnormal.
    if q > 1 and s > 2 and (s - 1) * math.log2(q) > 1400:
        return arb(0, arb(2) ** -1300)
    return hurwitz(s, q)


def riemann(s):
    if s < 0 and s % 2 == 0:  # Arb would need as many bits as s has before the point
        return arb(0)
    return arb(s).zeta()


def at_pole(z):
    return (z.imag == 0) & (z.real <= 0) & (z.real == np.floor(z.real))


def _newton(n, z):
    for _ in range(60):
        step = complex(exact(polygamma, n, z) / exact(polygamma, n + 1, z))
        step *= min(1, 0.1 / (abs(step) or 1))
        if z - step == z:
            break
        z -= step
    return z


@cache
def digamma_zeros():
    """The positive zero, the first negative ones, and others out to where floats end."""
    poles = [*range(40), *(int(1.5**k) for k in range(10, 76))]
    guesses = [-k + math.atan(math.pi / math.log(k)) / math.pi for k in poles[2:]]
    return [_newton(0, complex(x)).real for x in (1.46, -0.5, *guesses)]


@cache
def even_order_zeros():
    """Rows of (n, x): each even order has a zero near every negative half-integer."""
    return [
        (n, _newton(n, complex(-k - 0.5)).real)
        for n in (2, 4, 6, 8, 10, 20)
        for k in (0, 1, 2, 5, 17, 300)
    ]


@cache
def complex_zeros():
    """Rows of (n, z), for zeros off the real axis."""
    guesses = [(1, -0.4 + 0.6j), (1, -1.4 + 0.7j), (1, -20.5 + 1.1j), (2, -2.5 + 1j)]
    guesses += [(3, -0.5 + 0.3j), (3, -5.5 + 0.2j), (11, -0.5 + 0.1j)]
    return [(n, _newton(n, z)) for n, z in guesses]
