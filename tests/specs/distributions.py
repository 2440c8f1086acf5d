"""What the specs of the distribution functions share."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from flint import arb, ctx

import xspecial
from xspecial._kernels import pack_orders, unpack_orders

from .laws import Inverse, in_mpmath, replaced
from .sampling import every_ulp, uniform
from .spec import Region, Spec, Workload, namesakes, private_spec

ANY, UNIT = every_ulp(0), uniform(0, 1)
SCIPY = ("scipy",)


def inside(x, dtype, most=1):
    """Round to floats that are strictly between 0 and `most`."""
    info = np.finfo(dtype)
    return np.clip(x, info.smallest_subnormal, 1 - info.epsneg if most == 1 else info.max).astype(
        dtype
    )


def either_end(rng, dtype, count):
    near_one = 1 - every_ulp(np.finfo(dtype).epsneg, 0.5)(rng, dtype, count)
    return np.where(rng.random(count) < 0.5, every_ulp(0, 1)(rng, dtype, count), near_one)


def in_the_tails(variate, *samplers):
    """Draw parameters, and last variate(z, *parameters) for up to 38 standard deviations z."""

    def sample(rng, dtype, count):
        parameters = [sampler(rng, dtype, count) for sampler in samplers]
        z = 38 * rng.uniform(-1, 1, count) ** 3
        with np.errstate(all="ignore"):
            x, most = variate(z, *(p.astype(float) for p in parameters)), np.finfo(dtype).max
            return *parameters, np.clip(x, -most, most).astype(dtype)

    return (sample,)


def reordered(samplers, *positions):
    def sample(rng, dtype, count):
        drawn = [sampler(rng, dtype, count) for sampler in samplers]
        drawn = drawn[0] if len(drawn) == 1 else drawn
        return tuple(drawn[k] for k in positions)

    return (sample,)


def regions(bounds, *rows):
    """The first row is the usual domain, which has the first bound."""
    return [
        Region(name, bounds[k > 0], samplers, share=share)
        for k, (name, samplers, share) in enumerate(rows)
    ]


def not_positive(*operands):
    return ~np.logical_and.reduce([(x > 0) & np.isfinite(x) for x in operands])


def scale(function):
    """Return a `least` from a function of a row of floats."""

    def least(*operands):
        with ctx.workprec(128):
            sizes = [
                float(abs(arb(function(*row))))
                for row in zip(*(x.tolist() for x in operands), strict=True)
            ]
        return np.minimum(sizes, np.finfo(float).max)

    return least


def inverse_of(law, name, places, upper=False, **options):
    """Return derivative(orders, row) for the function `name`.

    `places` has the position in the law of each of its operands, with a minus sign, counting from
    1, for the level.
    """
    order = np.argsort(np.abs(places)).tolist()
    arranged = lambda row: [row[k] for k in order]  # noqa: E731
    start = lambda *row: getattr(xspecial, name)(*(row[abs(k) - 1] for k in places))  # noqa: E731
    inverse = Inverse(law, -min(places) - 1, upper, start, **options)
    return lambda orders, row: inverse.derivative(arranged(orders), arranged(row))


@dataclass
class Function:
    """A function, with derivative(orders, row) for its oracle. It makes its specs."""

    name: str
    derivative: object
    regions: list
    special: list
    smooth_at: tuple  # counts are integers here
    workload: tuple  # the label's operands, and the operands
    singular: object = not_positive
    targets: tuple = (2, 2)
    peers: tuple = ("scipy", "cupy.scipy")
    # The derivatives to test beyond the slopes, and the operand in which those have zeros.
    higher: tuple = ()
    variate: int = -1
    width: object = lambda *row: 0.1  # the share of that operand over which the function changes
    more: dict = field(default_factory=dict)

    @property
    def free(self):
        return [k for k, x in enumerate(self.smooth_at) if not isinstance(x, int)]

    def orders(self, *positions):
        return [positions.count(k) for k in range(len(self.smooth_at))]

    def oracle(self, *positions):
        return lambda *row: self.derivative(self.orders(*positions), row)

    def specs(self):
        has_rule = "rule_of" not in self.more
        slopes = [
            self.oracle(k) if k in self.free and has_rule else None
            for k in range(len(self.smooth_at))
        ]
        label, operands = self.workload
        public = Spec(
            self.name,
            getattr(xspecial, self.name),
            self.oracle(),
            self.singular,
            self.regions,
            self.special,
            workloads=[Workload(f"{self.name}({label})", operands, self.targets)],
            peers=self.more.pop("formulas", None) or namesakes(self.name, *self.peers),
            half_sweeps=(),
            mpmath=in_mpmath(self.oracle()),
            smooth_at=(self.smooth_at,),
            slopes=tuple(slopes),
            **{"known": [], **self.more},
        )
        return [public, self.partial_spec(public)] if has_rule else [public]

    def partial_spec(self, public):
        count, variate = len(self.smooth_at), self.variate % len(self.smooth_at)
        listed = self.higher or [(k,) for k in self.free[-1:]]
        packed = [pack_orders(self.orders(*positions)) for positions in listed]

        def oracle(order, *row):
            return self.derivative(unpack_orders(order, count), row)

        def nearby(order, *row):
            step = row[variate] * self.width(*row)
            ends = (replaced(row, variate, row[variate] + h) for h in (step, -step))
            return max(abs(oracle(order, *end)) for end in ends)

        def sample(samplers, rng, dtype, size):
            return rng.choice(packed, size), *reordered(samplers, *range(count))[0](
                rng, dtype, size
            )

        def singular(_, *operands):
            return self.singular(*operands) | (public.slopeless or self.singular)(*operands)

        first = self.regions[0]
        name = f"{first.name}; in ULP of the largest nearby" if self.higher else first.name
        region = Region(
            name,
            (16 if self.higher else 4) * first.bound,
            (partial(sample, first.samplers),),
            share=0.004,
            least=scale(nearby) if self.higher else None,
        )
        undefined = (packed[0], *[np.nan] * (count + 1))
        return private_spec(f"{self.name}_partial", oracle, singular, [region], [undefined])


def specs_of(*functions):
    return [spec for function in functions for spec in function.specs()]


def all_pairs(*positions):
    return tuple((i, j) for i in positions for j in positions if i <= j)


def repeated(position, *orders):
    return tuple((position,) * n for n in orders)


def complemented(special):
    return [(*row, 1 - value) for *row, value in special]


def out_of_range(name):
    """Mark the roots that are 0, subnormal or infinite as doubles."""

    def marked(*operands):
        root = abs(getattr(xspecial, name)(*(x.astype(float) for x in operands)))
        return (root < np.finfo(float).tiny) | np.isinf(root)

    return marked


def from_one(found):
    """Return the regions with their errors in ULP of the result or of 1, whichever is larger."""
    least = lambda first, *_: np.ones(len(first))  # noqa: E731
    return [replace(r, name=f"{r.name}; in ULP of 1 at least", least=least) for r in found]


def on(*operands):
    """Return a workload whose label is its operands."""
    return ", ".join(operands), operands
