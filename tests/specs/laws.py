"""Oracles for any distribution, from its two tails: derivatives by differences, and inverses."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import mpmath
import numpy as np
from flint import arb, ctx

from .incomplete_beta_oracles import EXACT, bits_of, more_bits

# A root whose logarithm is beyond this is out of range, and so are its slopes.
FARTHEST = 2400


def exactly():
    return ctx.workprec(EXACT)


def replaced(row, position, value):
    return *row[:position], value, *row[position + 1 :]


def difference(function, orders, row, sharpness, signed=()):
    """Return a derivative. The function may change over 2^-sharpness of an argument."""
    if not any(orders):
        return function(*row)
    bits = 44 + sharpness + sum(orders)
    with exactly():
        sizes = [abs(arb(x)) + (k in signed and x == 0) for k, x in enumerate(row)]
        steps = [arb(2) ** (_exponent(size) - bits) for size in sizes]
    total = 0
    with more_bits(bits * sum(orders)):
        for counts in itertools.product(*(range(n + 1) for n in orders)):
            places = zip(row, steps, orders, counts, strict=True)
            with exactly():
                moved = [x + h * (n - 2 * j) for x, h, n, j in places]
            weights = (math.comb(n, j) * (-1) ** j for n, j in zip(orders, counts, strict=True))
            total += math.prod(weights) * function(*moved)
        return total / math.prod((2 * h) ** n for h, n in zip(steps, orders, strict=True))


def _exponent(x):
    mantissa, exponent = x.mid().man_exp()
    return int(exponent) + int(mantissa).bit_length()


@dataclass(frozen=True)
class Law:
    """A distribution function of some operands."""

    # Both take exact balls. The first gives the function and 1 less it. The second gives the
    # square of the most standard deviations by which an operand can be from 0.
    tails: Callable
    size: Callable
    signed: tuple = ()  # the operands that may be negative

    def sharpness(self, row):
        return bits_of(self.size(*map(arb, row))) // 2 + 6

    def tail(self, upper, orders, row):
        """Return a derivative of one tail. It is that of the smaller, which cancels less."""
        row = [*map(arb, row)]
        tails = self.tails(*row)
        if not any(orders):
            return tails[upper]
        smaller = bool(tails[1] < tails[0])
        slope = self.differentiate(lambda *x: self.tails(*x)[smaller], orders, row)
        return slope if smaller == upper else -slope

    def log_tail(self, upper, orders, row):
        def logarithm(*x):
            own, other = self.tails(*x)[:: -1 if upper else 1]
            return own.log() if own < other else (-other).log1p()

        return self.differentiate(logarithm, orders, [*map(arb, row)])

    def differentiate(self, function, orders, row):
        return difference(function, orders, row, self.sharpness(row), self.signed)


def _deviate(lower, upper):
    """Return a smooth function of the tails that is about as straight as the normal quantile."""
    logit = lower.log() - upper.log()
    return logit / (logit * logit + 16).root(4)


@dataclass(frozen=True)
class Inverse:
    """The inverse of a law in one operand. A row has the level in that operand's place."""

    law: Law
    position: int
    upper: bool
    # The search starts at this function of a row, and is what makes the root right.
    start: Callable
    # Takes a row and gives the maps from the unknown to a variable with no bounds, and back.
    maps: Callable = lambda row: (arb.log, arb.exp)
    # The function gives this for any root below it.
    least: float | None = None

    def miss(self, row, unknown):
        with exactly():
            goals = [row[self.position], 1 - row[self.position]][:: -1 if self.upper else 1]
        tails = self.law.tails(*replaced(row, self.position, unknown.mid()))
        return (_deviate(*tails) - _deviate(*goals)).mid()

    def beyond_floats(self, row, edge):
        """Return a start for a root that may be beyond the last float, or None if it is far."""
        forth, back = self.maps(row)
        near = forth(edge).mid()
        far, sign = arb(FARTHEST if near > 0 else -FARTHEST), self.miss(row, edge) > 0
        if (self.miss(row, back(far)) > 0) == sign:
            is_inside = (self.miss(row, back(-near * 0.9)) > 0) != sign
            return edge if is_inside else None
        for _ in range(24):
            middle = (near + far) / 2
            near, far = (
                (middle, far) if (self.miss(row, back(middle)) > 0) == sign else (near, middle)
            )
        return back(near).mid()

    def unclipped(self, row):
        row = [*map(arb, row)]
        start = float(self.start(*map(float, row)))
        if start == self.least:
            with more_bits(2 * self.law.sharpness(replaced(row, self.position, 0)) + 16):
                forth, back = self.maps(row)
                here, further = (self.miss(row, back(forth(arb(start)) + k)) for k in (0, 2**-60))
            if abs(further) > abs(here):
                return arb(start - 1)
        guess = arb(start)
        if (
            start in (0, math.inf, -math.inf)
            and start != self.least
            and (start or not self.law.signed)
        ):
            edge = arb(float(np.clip(start, -1.7e308, 1.7e308)) or 5e-324)
            if (guess := self.beyond_floats(row, edge)) is None:
                return self.maps(row)[1](arb(math.copysign(FARTHEST, start or -1))).mid()
        sharpness = self.law.sharpness(replaced(row, self.position, guess))
        enough = arb(2) ** (44 - ctx.prec - sharpness)
        with more_bits(2 * sharpness + 16):
            forth, back = self.maps(row)
            old = forth(guess).mid()
            new, before = (old + arb(2) ** -(30 + sharpness)).mid(), self.miss(row, back(old))
            for _ in range(60):
                now = self.miss(row, back(new))
                step = (now * (old - new) / (now - before)).mid() if now != 0 else now
                if not step.is_finite():
                    break
                if abs(step) < enough:
                    return back(new + step).mid()
                old, before, new = new, now, (new + step).mid()
        return arb("nan")

    def derivative(self, orders, row):
        if sum(orders) > 1:
            return self.law.differentiate(lambda *x: self.unclipped(x), orders, row)
        root = self.unclipped(row)
        if self.least is not None and root < self.least:
            return arb(0 if any(orders) else self.least)
        if not any(orders) or not root.is_finite():
            return root
        at_root = replaced(row, self.position, root)
        own = [k == self.position for k in range(len(row))]
        above = 1 if orders[self.position] else -self.law.tail(self.upper, orders, at_root)
        return above / self.law.tail(self.upper, own, at_root)


def in_mpmath(oracle):
    """Return an oracle as a function of mpmath's numbers, at mpmath's precision."""

    def ball(x):
        sign, mantissa, exponent, _ = mpmath.mpf(x)._mpf_
        return arb((int(-mantissa if sign else mantissa), exponent))

    def function(*row):
        with ctx.workprec(mpmath.mp.prec + 64):
            mantissa, exponent = arb(oracle(*map(ball, row))).mid().man_exp()
        return mpmath.ldexp(int(mantissa), int(exponent))

    return function
