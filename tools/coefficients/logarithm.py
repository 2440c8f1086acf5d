"""Tables of the logarithms, and of the angle that is their imaginary part."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target


def tables() -> Iterator[str]:
    yield emit.constant("INVERSE_LN2", 1 / arb(2).log())
    yield emit.constant("INVERSE_LN10", 1 / arb(10).log())
    yield emit.constant("LOG10_OF_2", arb(2).log() / arb(10).log())

    rest = Target(lambda f: (f.log1p() - f) / f**2, -0.293, 0.4143, lambda f: f.log1p() / f**2)
    yield emit.polynomial("LOG1P_F32", "(log(1 + f) - f) / f^2.", rest, 7, "float")

    def ratio(z: arb) -> arb:
        return z.sqrt().atan() / z.sqrt()

    rest = Target(lambda z: (ratio(z) - 1) / z, 0, 1, scale=lambda z: ratio(z) / z)
    meaning = "(atan(t) / t - 1) / z, z = t^2."
    yield emit.polynomial("ATAN_F32", meaning, rest, 8, "float")
    yield emit.polynomial("ATAN_F64", meaning, rest, 19, "double")
