"""Near-minimax polynomial and rational fits, by Lawson's reweighted least squares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from flint import arb, arb_mat

ITERATIONS = 30


@dataclass(frozen=True)
class Target:
    """A function on [low, high], whose error counts relative to `scale` (default: itself)."""

    function: Callable[[arb], arb]
    low: float
    high: float
    scale: Callable[[arb], arb] | None = None
    # On a long interval, the x below which half of the samples lie.
    middle: float | None = None
    # A low degree on a short piece needs fewer.
    samples: int = 240

    def sample(self, count: int) -> list[tuple[arb, arb, arb]]:
        """Return (x, value, scale) at Chebyshev points, mapped about `middle` if there is one."""
        rows = []
        for i in range(count):
            t = (arb(2 * i + 1) / (4 * count)).sin_pi() ** 2
            width = arb(self.high) - self.low
            if self.middle is None:
                x = (self.low + width * t).mid()
            else:
                x = (self.low + t / ((1 - t) / self.middle + t / width)).mid()
            value = self.function(x)
            rows.append((x, value.mid(), abs(self.scale(x) if self.scale else value).mid()))
        return rows

    @cached_property
    def grid(self) -> list[tuple[arb, arb, arb]]:
        return self.sample(self.samples)

    @cached_property
    def finer_grid(self) -> list[tuple[arb, arb, arb]]:
        return self.sample(3 * self.samples + 1)

    def error(self, numerator: Sequence[arb], denominator: Sequence[arb]) -> float:
        """Return the worst scaled error, on a finer grid than the fit's."""
        return max(
            abs(float((evaluate(numerator, x) / evaluate(denominator, x) - value) / scale))
            for x, value, scale in self.finer_grid
        )


def evaluate(coefficients: Sequence[arb], x: arb) -> arb:
    total = arb(0)
    for coefficient in reversed(coefficients):
        total = total * x + coefficient
    return total


def fit(target: Target, above: int, below: int = 0) -> tuple[list[arb], list[arb]]:
    """Return P and Q of the given degrees, constant term first, with Q(0) = 1."""
    samples = target.grid
    xs, values, scales = zip(*samples, strict=True)
    top = max(above, below)
    powers = arb_mat([[x**k for k in range(2 * top + 1)] for x in xs])
    # Each unknown's column is a power of x times a power of -value, and the last is the right side.
    columns = [*((0, k) for k in range(above + 1)), *((1, k) for k in range(1, below + 1)), (1, 0)]

    def at_samples(coefficients: list[arb]) -> list[arb]:
        padded = [*coefficients, *[0] * (2 * top + 1 - len(coefficients))]
        return (powers * arb_mat(len(padded), 1, padded)).entries()

    emphasis = [arb(1)] * len(samples)
    divisors = [(1 + x / (target.middle or 1)) ** below for x in xs]
    candidates = []
    for iteration in range(ITERATIONS):
        weights = [
            [(e / (s * q) ** 2).mid() for e, q, s in zip(emphasis, divisors, scales, strict=True)]
        ]
        while len(weights) < 2 + bool(below):
            weights.append([-w * y for w, y in zip(weights[-1], values, strict=True)])
        moments = arb_mat(weights) * powers
        *normal, right = ([moments[a + b, j + k] for a, j in columns[:-1]] for b, k in columns)
        solution = (
            arb_mat(normal).solve(-arb_mat(len(right), 1, right), algorithm="approx").entries()
        )
        numerator, denominator = solution[: above + 1], [arb(1), *solution[above + 1 :]]
        divisors = at_samples(denominator) if below else divisors
        errors = [
            abs((p / q - y) / scale).mid()
            for p, q, y, scale in zip(at_samples(numerator), divisors, values, scales, strict=True)
        ]
        worst = max(errors)
        candidates.append((float(worst), numerator, denominator))
        if iteration >= 4:  # Let the denominator settle first.
            emphasis = [(e * d / worst).mid() for e, d in zip(emphasis, errors, strict=True)]
    return min(candidates, key=lambda candidate: candidate[0])[1:]
