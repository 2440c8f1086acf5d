"""The Gauss rules of Owen's T function."""

from collections.abc import Iterator

from flint import arb

from . import emit


def tables() -> Iterator[str]:
    for suffix, ctype, count in (("F32", "float", 10), ("F64", "double", 22)):
        # The integrand is even, so half of a rule on [-1, 1] serves. The least terms come first.
        rule = [arb.legendre_p_root(2 * count, k, weight=True) for k in range(count)]
        squares = emit.literals((x * x for x, _ in rule), ctype)
        weights = emit.literals((w / (2 * arb.pi()) for _, w in rule), ctype)
        yield (
            f"// The squares of the positive nodes of Gauss and Legendre's rule of {2 * count}.\n"
            f"XS_TABLE {ctype} OWEN_SQUARED_NODES_{suffix}[] = {squares};"
        )
        yield f"// Their weights, over 2 pi.\nXS_TABLE {ctype} OWEN_WEIGHTS_{suffix}[] = {weights};"
