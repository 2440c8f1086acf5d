"""Legendre functions and their derivatives, by Taylor series in Arb."""

from math import factorial

import numpy as np
from flint import acb, acb_series, arb, ctx

from .hypergeometric_oracles import EXACT_BITS, gauss
from .spec import ball


def _polynomial_part(n, m, x, order):
    """The m-th derivative of P_n along the series x, which is a Gegenbauer polynomial."""
    at = x.coeffs()[0] if x.coeffs() else acb(0)
    move = acb_series([0, *x.coeffs()[1:]], prec=order + 1)
    total, point = acb_series([], prec=order + 1), at.real if at.imag.is_zero() else at
    for i in reversed(range(order + 1)):
        k, half = m + i, arb(0.5)
        term = point.gegenbauer_c(n - k, k + half) * half.rising(k) * 2**k if k <= n else 0
        total = total * move + acb(term) / factorial(i)
    return total


def _derivative(series, order):
    return (series.coeffs() + [acb(0)] * (order + 1))[order] * factorial(order)


def _scale(n, m, norm, side):
    ratio = arb.fac_ui(n - abs(m)) / arb.fac_ui(n + abs(m))
    size = (ratio * (n + 0.5)).sqrt() if norm else ratio if m < 0 else 1
    return size * (side ** abs(m) if m < 0 else 1)


def associated(n, m, z, order=0, cut=2, norm=False):
    """For a z that is not on the cut, if m is odd."""
    if abs(m) > n:
        return arb(0)
    x, side = acb_series([ball(z), 1], prec=order + 1), -1 if cut == 2 else 1
    series = _polynomial_part(n, abs(m), x, order) * ((x - 1) * (x + 1) * side) ** (abs(m) // 2)
    if m % 2:
        series *= -(1 - x).sqrt() * (1 + x).sqrt() if cut == 2 else (x - 1).sqrt() * (x + 1).sqrt()
    return _derivative(series, order) * _scale(n, m, norm, side)


def polar(n, m, theta, order=0):
    if abs(m) > n:
        return arb(0)
    sine, cosine = arb(theta).sin_cos()
    cycle = [sine, cosine, -sine, -cosine]
    s, c = (
        acb_series([cycle[(k + lead) % 4] / factorial(k) for k in range(order + 1)], prec=order + 1)
        for lead in (0, 1)
    )
    root = s if sine < 0 and theta != float(np.float32(np.pi)) else -s
    series = _polynomial_part(n, abs(m), c, order) * root ** abs(m)
    return _derivative(series, order) * _scale(n, m, True, -1) / (2 * arb.pi()).sqrt()


def harmonic(n, m, theta, phi, in_theta=0, in_phi=0):
    return polar(n, m, theta, in_theta) * acb(0, m * arb(phi)).exp() * acb(0, m) ** in_phi


def ferrers(m, v, x, order=0):
    """DLMF 14.3.1, through 14.6.1 and 14.9.3 for a whole order."""
    m, v = int(m), arb(v)
    if v.is_integer() and m >= -(n := max(v, -1 - v)):
        return associated(int(n.unique_fmpz()), m, x, order)
    k, t = abs(m), acb_series([x, 1], prec=order + 1)
    # Exact operands let Arb see that c - a - b is whole.
    with ctx.workprec(EXACT_BITS):
        raised = [(k + i - v, k + i + v + 1, arb(k + i + 1)) for i in range(order + 1)]
        a, b, z, start = k - v, k + v + 1, acb((1 - arb(x)) / 2), v - k + 1
    terms = [
        gauss(*row, z)
        * a.rising(i)
        * b.rising(i)
        / ((-2) ** i * 2**k * factorial(i) * factorial(k + i))
        for i, row in enumerate(raised)
    ]
    series = acb_series(terms, prec=order + 1) * ((1 - t) * (1 + t)) ** (k // 2)
    if k % 2:
        series *= ((1 - t) * (1 + t)).sqrt()
    return _derivative(series, order) * ((-1) ** k * start.rising(2 * k) if m > 0 else 1)


def _wavelength(n, m, sine):
    """In the angle, over 2 pi. Beside a pole it is the distance over which sine^m changes."""
    n = abs(arb(n) + 0.5) + 0.5
    return sine / abs(acb(n * sine, m)) if m else 1 / n


def amplitude_in_x(function, n, m, z, order=0):
    """hypot(f, f' / w) for f = function(order), with the local wavenumber w."""
    sine = abs((1 - ball(z)) * (1 + ball(z))).upper().sqrt()
    slope = 0 if sine.is_zero() else abs(function(order + 1)) * sine * _wavelength(n, m, sine)
    return abs(acb(abs(function(order)), slope))


def polar_amplitude(n, m, theta, order=0):
    slope = abs(polar(n, m, theta, order + 1)) * _wavelength(n, m, abs(arb(theta).sin()))
    return abs(acb(abs(polar(n, m, theta, order)), slope))
