"""The exponential integrals, their relatives and their derivatives, in Arb."""

import math

from flint import acb, arb

from .exponential import tame
from .spec import ball

# Beyond this modulus the oracles sum the asymptotic series.
FAR = 200


def by_symmetry(upper):
    """Extend a function from Im z >= 0, so that the sign of a zero chooses the side of a cut."""

    def function(z):
        if isinstance(z, complex) and math.copysign(1, z.imag) < 0:
            return acb(upper(z.conjugate())).conjugate()
        return upper(z)

    return function


def is_far(z):
    return max(abs(z.real), abs(z.imag)) > FAR


@by_symmetry
def exp1(z):
    if not is_far(z):
        return acb(z).expint(1) if isinstance(z, complex) else -arb(-z).ei()
    total, inverse = 1, 1 / ball(z)
    for k in range(24, 0, -1):
        total = 1 - total * inverse * k
    return total * inverse * tame(-z).exp()


@by_symmetry
def expi(z):
    if not is_far(z):
        return ball(z).ei()
    return -exp1(-z) + (acb(0, arb.pi()) if z.imag else 0)


def hyperbolic(which, z):
    """Return Shi or Chi. For a real z, that is the real part."""
    if not isinstance(z, complex):
        if not is_far(z):
            return abs(arb(z)).chi() if which else arb(z).shi()
        return expi(abs(z)) / 2 * (1 if which else math.copysign(1, z))

    def upper(w):
        if not is_far(w):
            return acb(w).chi() if which else acb(w).shi()
        if math.copysign(1, w.real) < 0:
            mirrored = upper(-w.conjugate()).conjugate()
            return mirrored + acb(0, arb.pi()) if which else -mirrored
        return (acb(0, arb.pi()) - exp1(-w) + (-1) ** which * exp1(w)) / 2

    return by_symmetry(upper)(z)


def circular(which, z):
    """Return Si or Ci. For a real z, that is the real part."""
    if not isinstance(z, complex):
        return abs(arb(z)).ci() if which else arb(z).si()

    def upper(w):
        turned = hyperbolic(which, complex(w.imag, -w.real))
        return turned + acb(0, arb.pi() / 2) if which else turned * 1j

    return by_symmetry(upper)(z)


def expi_derivative(order, z):
    """Return the derivative of order - 1 of exp(z) / z, by Leibniz's rule."""
    total, inverse = 1, 1 / ball(z)
    for k in range(1, order):
        total = 1 - total * inverse * k
    return total * inverse * tame(z).exp()


def exp1_derivative(order, z):
    return (-1) ** (order - 1) * expi_derivative(order, -z)


def hyperbolic_derivative(which, order, z):
    if which or abs(z.real) + abs(z.imag) > 1:
        return (expi_derivative(order, z) + (-1) ** which * exp1_derivative(order, z)) / 2
    # The sum would cancel by more bits than Arb is given, so this is the power series.
    powers = range((order + 1) % 2, 32, 2)
    return sum(ball(z) ** k / (math.factorial(k) * (order + k)) for k in powers)


def circular_derivative(which, order, z):
    turned = hyperbolic_derivative(which, order, complex(-z.imag, z.real))
    value = turned * acb(0, 1) ** (order - 1 + which)
    return value if isinstance(z, complex) else value.real


def expn(n, x):
    n, x = arb(n), arb(x)
    if n < -3000:
        # The lower incomplete gamma function is negligible, unless the whole is.
        exponent = (1 - n).lgamma() + (n - 1) * x.log() if x < -n else arb(-8000)
        if exponent > 4000:  # any value as far out of range serves, if it falls with n
            return exponent * arb(2) ** 5000
        return arb(0) if exponent < -4000 else exponent.exp()
    if x > 4000:
        return arb(0)
    if n < 100 and (x < 20 or n < 0):
        return x.expint(n)
    # Here the continued fraction has converged to far more bits than are compared.
    tail = 0
    for k in range(40, 0, -1):
        tail = k * (n + (k - 1)) / (x + n + 2 * k - tail)
    return (-x).exp() / (x + n - tail)


@by_symmetry
def spence(z):
    return (1 - acb(z)).polylog(2)


def spence_derivative(order, z):
    """Return the derivative of order - 1 of log(z) / (1 - z), by Leibniz's rule."""

    def upper(w):
        w = ball(w)
        total = w.log() / (1 - w)
        for k in range(1, order):
            total = (k * total - math.factorial(k - 1) * (-1 / w) ** k) / (1 - w)
        return total

    return by_symmetry(upper)(z) if z != 1 else arb.fac_ui(order - 1) * (-1) ** order / order
