"""The noncentral distributions in Arb, as sums over Poisson's weights.

The balls leave out the terms that are not summed, which are below the working precision.
"""

import math

from flint import arb, ctx

from .incomplete_beta_oracles import bits_of, more_bits, power_term, tails
from .incomplete_gamma_distributions import gamma_tails
from .incomplete_gamma_oracles import log_density
from .laws import Law, exactly

# With a peak beyond this, only every few terms are taken.
LONGEST_SUM = 10**4
# A tail that is below exp(-this) is given roughly.
HOPELESS = 10**4


def _mixture(upper, a, b, s, mean, offset=0.0, from_zero=False):
    """Sum a tail of I(a + j, b) at s / (s + b) over j + offset. With no b, it is P(a + j, s)."""
    # Differences of a wide sum need no more terms, since they all leave out the same.
    reach = math.sqrt(1.4 * (ctx.prec if from_zero or mean < 1000 else 140))
    with more_bits(bits_of(a + mean + s) + 24):
        x, start = (s / (s + b), (a + b) * s / (s + b)) if b else (arb(0), s)
        lead = a - mean * x
        root = (lead * lead + 4 * mean * start).sqrt()
        peak = 2 * mean * start / (root + lead) if lead > 0 else (root - lead) / 2
        centre = (peak if upper == (s > a + mean) else mean).mid()
        depth = (centre.sqrt() - mean.sqrt()) ** 2
        if depth > HOPELESS:
            return (-depth.mid()).exp()
        half = reach * centre.sqrt().mid()
        first = 0 if from_zero else max(_whole(centre - half), 0)
        last = _whole(centre + half + reach * reach / 3)

        def weight(j):
            return ((j + arb(offset)) * mean.log() - mean - (j + arb(offset + 1)).lgamma()).exp()

        def shape(j):
            with exactly():
                return a + j + offset

        def tail(j):
            return (tails(shape(j), b, s, b, deep=True) if b else gamma_tails(shape(j), s))[upper]

        total = weight(0) * tail(0) if first else arb(0)
        if centre > LONGEST_SUM and not from_zero:
            step = _whole(centre.sqrt() * 3.5 / reach)
            return total + step * sum(weight(j) * tail(j) for j in range(first, last + 1, step))

        # The tails grow from one end, by power / (a + j) at each step.
        j, direction = (first, 1) if upper else (last, -1)
        w, t = weight(j), tail(j)
        power = power_term(shape(j), b, s, b) if b else log_density(shape(j), s).exp()
        a, start = shape(0), start + x * offset
        for _ in range(last - first):
            total += w * t
            if upper:
                power /= a + j
                t, w = t + power, w * mean / (j + offset + 1)
                power *= start + x * j
            else:
                power /= start + x * (j - 1)
                t, w = t + power, w * (j + offset) / mean
                power *= a + (j - 1)
            j += direction
        return total + w * t


def _whole(x):
    if not x.is_finite():
        raise ArithmeticError("a count of terms is not finite")
    return int(x.mid().floor().unique_fmpz())


def _both(tail_of, upper):
    """Return both tails from one: that on the given side, unless it is near 1."""
    if (tail := tail_of(upper)) > 0.99:
        tail = tail_of(upper := not upper)
    return (tail, 1 - tail)[:: -1 if upper else 1]


def _fisher_tails(a, b, s, mean):
    with exactly():
        upper = bool(s > a + mean)
    return _both(lambda side: _mixture(side, a, b, s, mean), upper)


def _chi_squared_tails(x, df, nc):
    with exactly():
        arguments = df / 2, None, x / 2, nc / 2
    return _fisher_tails(*arguments)


def _f_tails(dfn, dfd, nc, f):
    with exactly():
        arguments = dfn / 2, dfd / 2, dfn * f / 2, nc / 2
    return _fisher_tails(*arguments)


def _depth(df, nc, t):
    """Return about minus the logarithm of the upper tail, for nc < 0 < t."""
    with more_bits(bits_of(df)):
        s = 2 * (df + 1) / ((t * t * nc * nc + 4 * (df + 1) * (df + t * t)).sqrt() - t * nc)
        return float((t * s - nc) ** 2 / 2 + df * ((s * s - 1) / 2 - s.log()) + bits_of(1 / df))


def _student_tails(df, nc, t):
    """The halves of Poisson's weights that lie between whole j have the sign of nc."""
    if t < 0:
        with exactly():
            nc, t = -nc, -t
        return _student_tails(df, nc, t)[::-1]
    below_zero = (nc / arb(2).sqrt()).erfc() / 2
    with exactly():
        arguments, upper, cancels = (arb(0.5), df / 2, t * t / 2, nc * nc / 2), bool(t > nc), nc < 0
    depth = _depth(df, nc, t) if cancels else 0
    if depth > 2500:
        return arb(1), arb(-depth).exp() if depth < 1e300 else arb(2) ** -(10**300)

    def small(upper):
        with more_bits(1.5 * depth):
            whole, half = (_mixture(upper, *arguments, offset, cancels) for offset in (0, 0.5))
            total = (whole - half if cancels else whole + half) / 2
            return total if upper else total + (nc / arb(2).sqrt()).erfc() / 2

    return (below_zero, 1 - below_zero) if t == 0 else _both(small, upper)


CHI_SQUARED = Law(_chi_squared_tails, lambda x, df, nc: min(x, df + nc))
FISHER = Law(_f_tails, lambda dfn, dfd, nc, f: min(dfn + nc, dfd))
STUDENT = Law(_student_tails, lambda df, nc, t: min(df, nc * nc), (1, 2))
