"""Bessel functions of any order in Arb, with their derivatives and the scales of their errors."""

import math
from functools import cache, lru_cache

import numpy as np
from flint import acb, acb_poly, acb_series, arb, ctx, fmpq, fmpq_poly

# From here on Arb's own series get slow, and five terms of Olver's are right to 2^-80.
LARGE_ORDER = 256
# Bits in which a sum of two doubles is exact.
EXACT_SUMS = 2200
I = acb(0, 1)  # noqa: E741


@cache
def _debye(k):
    """DLMF 10.41.9."""
    if k == 0:
        return fmpq_poly([1])
    u = _debye(k - 1)
    bent = fmpq_poly([0, 0, 1, 0, -1]) * u.derivative()
    return bent / 2 + (fmpq_poly([1, 0, -5]) * u).integral() / 8


@cache
def _airy_coefficients(k):
    """DLMF 9.7.2."""
    u = fmpq(math.prod(range(2 * k + 1, 6 * k, 2)), 216**k * math.factorial(k))
    return u, u * fmpq(6 * k + 1, 1 - 6 * k)


def olver(v, z):
    """Return J and H1 in the first quadrant (DLMF 10.20.4, 10.20.6, 10.20.10 and 10.20.11)."""
    ratio = z / v if z != v else acb(1 + max(v**-16, arb(2) ** -2000) / 2**200)
    s = ((1 - ratio) * (1 + ratio)).sqrt()
    eta = ((1 + s) / ratio).log() - s
    stretch = (eta * 1.5 / s**3).root(3)
    count = 2 * math.ceil(40 / math.log2(max(float(v), LARGE_ORDER)))
    debye = [acb_poly(_debye(k))(1 / s) for k in range(count)]
    a, b = (
        sum(
            _airy_coefficients(j)[1 - odd] * debye[k - j] / (eta**j * v**k)
            for k in range(odd, count, 2)
            for j in range(k + 1)
        )
        for odd in (0, 1)
    )
    root, turn = s * stretch * v.root(3), (acb(2) / 3).exp_pi_i()
    factor = (2 * stretch).sqrt() / v.root(3)

    def solution(turned):
        ai, slope, _, _ = (root * root * turned).airy()
        return factor * (ai * a - slope * turned * b / root)

    return solution(1), -2 * turn * solution(turn)


def _leading_terms(v, z):
    """The power series of I for |z|^2 < |v|, until its terms are negligible (DLMF 10.25.2)."""
    total, term, k = 0, acb(1), 0
    while abs(term) > arb((1, -ctx.prec)) and k < LARGE_ORDER // 2:
        total, k = total + term, k + 1
        term *= z * z / (4 * k * (v + k))
    return total * (z / 2) ** v * (v + 1).rgamma()


def of_large_order(kind, v, z):
    """For a z on or above the real axis (DLMF 10.4.6 to 10.4.8, 10.11 and 10.27)."""
    if kind in "IK":
        turned = -I * z
        if kind == "I":
            return acb(v / 2).exp_pi_i() * _anywhere(of_large_order, "J", v, turned)
        return (
            arb.pi() / 2 * acb(-(v + 1) / 2).exp_pi_i() * _anywhere(of_large_order, "H2", v, turned)
        )
    j, h = olver(abs(v), acb(abs(z.real), z.imag))
    turn = acb(abs(v)).exp_pi_i()
    if z.imag == 0:
        j, y = j.real, h.imag
        h = acb(j, y)
    if z.real < 0:
        j, h = turn * acb(j).conjugate(), -h.conjugate() * turn.conjugate()
    if z.real < 0 or z.imag != 0:
        y = (h - j) / I
    if v < 0:
        j, y, h = turn.real * j - turn.imag * y, turn.imag * j + turn.real * y, turn * h
    return acb({"J": j, "Y": y, "H1": h, "H2": j - I * y}[kind])


def in_arb(kind, v, z):
    """For a z on or above the real axis."""
    if kind == "K" and abs(z) < ctx.prec + abs(v):
        # DLMF 10.27.4, with the bits that it cancels. Arb's K would turn to a slow integral.
        if v.is_integer():
            v = arb((int(v.unique_fmpz()) * 2**ctx.prec + 1, -ctx.prec))
        lost = 3 * float(abs(z)) - float(abs(v.sin_pi()).log_base(2))
        with ctx.workprec(ctx.prec + int(lost)):
            return arb.pi() / 2 * (z.bessel_i(v.neg(exact=True)) - z.bessel_i(v)) / v.sin_pi()
    if kind == "K":
        # DLMF 10.39.6.
        with ctx.workprec(EXACT_SUMS):
            v = abs(v)
            a, b = v + 0.5, 2 * v + 1
        return arb.pi().sqrt() * (-z).exp() * (2 * z) ** v * (2 * z).hypgeom_u(a, b)
    if kind in "JYI":
        return getattr(z, f"bessel_{kind.lower()}")(v)
    if kind == "H2" or z.imag == 0:
        return z.bessel_j(v) + (I if kind == "H1" else -I) * z.bessel_y(v)
    return 2 / (I * arb.pi()) * acb(-v / 2).exp_pi_i() * in_arb("K", v, -I * z)


def _of_small_argument(kind, v, z):
    """I at a large order. High derivatives of the ratio cancel more than Olver's can bear here."""
    return _leading_terms(v, z) + (_leading_terms(-v, z) if v < 0 else 0)


def _anywhere(method, kind, v, z, below=False):
    if below or z.imag < 0:
        mirrored = {"H1": "H2", "H2": "H1"}.get(kind, kind)
        return method(mirrored, v, z.conjugate()).conjugate()
    return method(kind, v, z)


# Regions of one name have the same samples, so relatives such as yv, yve and hankel1 share values.
@lru_cache(2**19)
def _cached(kind, v, shift, z, below, precision):
    if kind in ("H1", "H2") and isinstance(z, float) and z > 0:
        j, y = (_cached(part, v, shift, z, below, precision) for part in "JY")
        return j + (I if kind == "H1" else -I) * y
    # Neighbouring orders share a method, so that their differences do not magnify its error.
    is_small = kind == "I" and abs(acb(z)) ** 2 < abs(v)
    method = in_arb if abs(v) <= LARGE_ORDER else _of_small_argument if is_small else of_large_order
    with ctx.workprec(EXACT_SUMS):
        order = arb(v) + arb(fmpq(shift) / STEPS)
    value = _anywhere(method, kind, order, acb(z), below)
    return acb(value.real) if isinstance(z, float) and kind in "JYIK" and z > 0 else value


# Differences in the order take steps of 1 / STEPS, and are right to the square of that.
STEPS = 2**56


def _taylor(kind, v, shift, z, degree):
    """Return the series at z of the order v + shift / STEPS (DLMF 10.6.7, 10.29.5)."""
    below, sign = math.copysign(1, z.imag) < 0, 1 if kind in "IK" else -1
    row = [
        _cached(kind, v, shift + k * STEPS, z, below, ctx.prec) if degree else None
        for k in range(-degree, degree + 1)
    ]
    row[degree] = _cached(kind, v, shift, z, below, ctx.prec)
    terms = [row[degree]]
    for k in range(1, degree + 1):
        lever = -2 * k if kind == "K" else 2 * k
        row = [(a + sign * b) / lever for a, b in zip(row, row[2:], strict=False)]
        terms.append(row[degree - k])
    ctx.cap = degree + 1
    return acb_series(terms, prec=degree + 1)


def _scale(kind, z, degree):
    """A scale that is not holomorphic is a constant, as in the kernels of derivatives."""
    moving = acb_series([acb(z), 1], prec=degree + 1)
    if kind in "JY":
        return arb(-abs(z.imag)).exp()
    if kind == "I" and isinstance(z, complex):
        return arb(-abs(z.real)).exp()
    rates = {"I": -math.copysign(1, z.real), "K": 1, "H1": -I, "H2": I}
    return (moving * rates[kind]).exp()


def _spherical(kind, n, z, degree):
    if kind in "JI" and abs(z) < 1:
        # DLMF 10.53. The sum over neighbouring orders would cancel.
        ctx.cap = degree + 1
        t = acb_series([acb(z), 1], prec=degree + 1)
        series = acb_series.hypgeom([], [n + 1.5], t * t / (4 if kind == "I" else -4))
        return series * t**n * arb.pi().sqrt() / arb(2) ** (n + 1) * arb(n + 1.5).rgamma()
    # There is no cut, so either side of J's will do if the root is on the same one.
    z = complex(z.real, z.imag + 0.0) if isinstance(z, complex) else z
    series = _taylor(kind, float(n), STEPS // 2, z, degree)
    return series * acb_series([acb(z), 1], prec=degree + 1).rsqrt() * (arb.pi() / 2).sqrt()


def _series(name, v, shift, z, degree):
    if name.startswith("spherical"):
        return _spherical(name[-2].upper(), v, z, degree)
    kind = kind_of(name)
    series = _taylor(kind, v, shift, z, degree)
    if name == "iv_ratio":
        return _taylor(kind, v, shift + STEPS, z, degree) / series
    if name.startswith("log"):
        return series.log()
    return series * _scale(kind, z, degree) if name.endswith("e") else series


def kind_of(name):
    name = name.removeprefix("log_").removeprefix("spherical_")
    return f"H{name[6]}" if name.startswith("hankel") else name[0].upper()


def _difference(at, order, step=1):
    if order == 0:
        return at(0)
    rate = arb(STEPS / fmpq(step))
    return (
        (at(step) - at(-step)) * rate / 2
        if order == 1
        else (at(step) - 2 * at(0) + at(-step)) * rate**2
    )


def _in_order(name, order, v, z, degree):
    """Return the series in z of a derivative in the order."""
    if order and v < 0 and name in ("log_iv", "iv_ratio"):
        # Beside a zero of I the differences hold for I alone, and the quotient rule cancels.
        def of_i(shift):
            def at(k):
                return _taylor("I", v, k + shift, z, degree)

            return [_difference(at, m, fmpq(1, 2**64)) for m in range(3)]

        if abs(derivative("iv", 1, 0, v, z) / derivative("iv", 0, 0, v, z)) > 2**16:
            a, b = of_i(0), of_i(STEPS)
            rate = a[1] / a[0]
            if name == "log_iv":
                return rate if order == 1 else a[2] / a[0] - rate * rate
            slope = (b[1] - b[0] * rate) / a[0]
            return slope if order == 1 else (b[2] - b[0] * a[2] / a[0]) / a[0] - 2 * slope * rate
    return _difference(lambda k: _series(name, v, k, z, degree), order)


def derivative(name, in_order, in_argument, v, z):
    """Return a derivative of the function of this name."""
    try:
        value = _in_order(name, in_order, v, z, in_argument)[in_argument]
    except (ValueError, ZeroDivisionError):  # a ball with 0 in it, at too low a precision
        value = acb("nan")
    value *= math.factorial(in_argument)
    return value if isinstance(z, complex) or kind_of(name)[0] == "H" else value.real


def _rates(name, v, z):
    """Return how quickly a solution changes with z and with v, and |rho| (DLMF 10.19, 10.41)."""
    v, z = abs(arb(v)), acb(z) * (1 if kind_of(name) in "IK" else I)
    z = acb(abs(z.real), abs(z.imag))
    rho = (v * v + z * z).mid().sqrt()
    # At a turning point the rates are those of an Airy function.
    size = abs(rho) + v.root(3) ** 2 * (v > 1) + 1
    near = (v + 1).root(3) ** -1 if abs(rho) < v else 0
    return size / abs(z), abs(((v + rho) / z).log()) + near, size


def amplitude(name, in_order, in_argument, v, z):
    """Return the size whose ULP counts for a function that has zeros.

    It is hypot(f, f' / w), with the local wavenumber w. A derivative in the order is measured on
    that times the rate at which the function changes with its order.
    """
    in_z, in_v, rho = _rates(name, v + 0.5 * name.startswith("spherical"), z)
    if name in ("ive", "kve") and isinstance(z, float) and abs(z) > abs(v):
        in_z = (arb(v) ** 2 / abs(z) + 1) / abs(z)  # what the scale leaves
    f, slope = (abs(acb(derivative(name, 0, in_argument + k, v, z))) for k in (0, 1))
    size = (f * f + (slope / (in_z + in_argument / abs(acb(z)))) ** 2).sqrt()
    return size * (in_v**in_order + 1 / rho) if in_order else size


def logarithmic_scale(name, in_order, in_argument, v, x):
    """Return the same for log_iv, log_kv and iv_ratio."""

    def size(m, n):
        return abs(derivative(name, m, n, v, x))

    # A derivative has zeros, and is measured on its change over a step as long as x.
    if in_order or in_argument:
        step = size(in_order, in_argument + 1) * x / (in_argument + 1)
        return step + (
            size(0, in_argument + 1) * x / (arb(v) ** 2 + arb(x) ** 2 + 1) if in_order else 0
        )
    floor = arb(name != "iv_ratio")
    if v >= 0 or name == "log_kv":
        return floor
    # At a negative order I has zeros, and these inherit its error on the amplitude.
    value = abs(derivative("iv", 0, 0, v, x))
    own, above = (amplitude("iv", 0, 0, order, x) / value for order in (v, v + 1))
    return floor + own * (above if name == "iv_ratio" else 1)


def as_least(size):
    """Make a `least` of a function of Python numbers, whose first few digits are enough."""

    def settled(row):
        for precision in (128, 256, 1024, 4096, 16384):
            with ctx.workprec(precision):
                if (found := size(*row)).rel_accuracy_bits() > 8:
                    return float(found)
        return 0.0

    def least(*operands):
        rows = zip(*(x.tolist() for x in operands), strict=True)
        return np.minimum([*map(settled, rows)], np.finfo(float).max)

    return least
