"""Tables of Riemann's zeta function."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target


def tables() -> Iterator[str]:
    riemann = Target(
        lambda s: (s.zeta() - 1) * 2**s - 2 / (s - 1), -0.01, 64, lambda s: 2**s / 2, middle=8
    )
    meaning = "2^s (zeta(s) - 1) - 2 / (s - 1); the error is that of 2 zeta(s)."
    yield emit.rational("RIEMANN", meaning, riemann, (8, 8), "double")
    yield emit.constant("LOG2_OF_3", arb(3).log() / arb(2).log())
    rest = Target(
        lambda s: (s.zeta() - 1 - 2**-s) * 3**s - 3 / (s - 1),
        -0.01,
        100,
        lambda s: 1.5**s,
        middle=12,
        samples=100,
    )
    meaning = "3^s (zeta(s) - 1 - 2^-s) - 3 / (s - 1); the error is that of 2^s (zeta(s) - 1)."
    yield emit.rational("RIEMANN_REST", meaning, rest, (9, 9), "double")
