"""What the specs of the kernels behind derivatives share."""

import itertools
import math

import numpy as np
from flint import acb_series, arb, ctx

from .spec import Region, nowhere, private_spec

X, Y = 1, 2**16  # one derivative in the first argument, and in the second


def orders_of(*packed):
    return lambda rng, dtype, count: rng.choice(packed, count)


UP_TO_THREE = orders_of(*(i * X + j * Y for i in range(4) for j in range(4 - i) if i + j))


def with_orders(orders, sampler):
    return lambda *arguments: (orders(*arguments), *sampler(*arguments))


def variable(value, degree):
    ctx.cap = degree + 1
    return acb_series([value, 1], prec=degree + 1)


def off_the_negative_branch(base, exponent, in_exponent):
    """A negative real base allows only a whole exponent, which cannot vary."""
    return np.isrealobj(base) & (base.real < 0) & ((exponent.real % 1 != 0) | (in_exponent > 0))


def by_differences(oracle):
    """Return an oracle of packed orders and moderate operands, from one that takes real balls.

    The steps of the central differences are so short that they miss only 2^-120.
    """

    def derivative(packed, *operands):
        orders = [(packed >> 16 * k) % 2**16 for k in range(len(operands))]
        step, total = arb(2) ** -64, 0
        with ctx.workprec(ctx.prec + 64 * sum(orders)):
            for moves in itertools.product(*(range(n + 1) for n in orders)):
                weight = math.prod(map(math.comb, orders, moves)) * (-1) ** sum(moves)
                point = (
                    x + step * (n / 2 - m) for x, n, m in zip(operands, orders, moves, strict=True)
                )
                total += weight * oracle(*point)
            return total / step ** sum(orders)

    return derivative


def higher_orders_spec(name, oracle, orders, samplers, special, size=1, exempt=None):
    """Return the spec of a kernel of derivatives whose first ones its function's `slopes` cover.

    Such derivatives have zeros. Beside those, the error is in ULP of their usual size.
    """
    packed = orders_of(*(sum(n << 16 * k for k, n in enumerate(row)) for row in orders))
    label = f"moderate operands, in ULP of at least {size}"
    region = Region(label, 64, (packed, *samplers), share=0.04, least=lambda *_: size)
    return private_spec(
        f"{name}_partial", by_differences(oracle), nowhere, [region], special, exempt=exempt
    )


SECOND_AND_THIRD = [(i, j) for i in range(4) for j in range(4) if 2 <= i + j <= 3]
