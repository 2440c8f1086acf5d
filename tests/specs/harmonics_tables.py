"""The functions whose results have leading axes, which no Spec can describe."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

import xspecial

from ..oracle import errors, settled_size
from .harmonics import AROUND, AT_THE_POLES, POLAR
from .harmonics_oracles import amplitude_in_x, associated, harmonic, polar, polar_amplitude
from .polynomials import beside_the_ends
from .sampling import every_ulp, mixed, ring, spread, uniform
from .spec import COMPLEX, REAL

# The highest degree and order of each table that is measured.
SIZES = [(10, 10), (150, 150), (2000, 3)]
INSIDE = mixed(uniform(-1, 1), lambda *draw: np.clip(beside_the_ends(-1, 1)(*draw), -1, 1))
OUTSIDE = mixed(every_ulp(1), lambda *draw: 1 + spread(1e-6, 10)(*draw))
PLANE = ring(spread(0.01, 100))


@dataclass(frozen=True)
class Family:
    """A function and its `_all` form. The oracles take n, m, the point and a derivative's order."""

    name: str
    label: str
    bound: float
    oracle: Callable
    amplitude: Callable
    samplers: tuple
    dtypes: tuple = REAL
    options: dict = field(default_factory=dict)

    def __str__(self):
        return f"{self.name}{self.label and ', '}{self.label}"

    def derivatives(self, is_table, n, m, *point):
        """Return the value and two derivatives in the first operand, along a first axis."""
        function = getattr(xspecial, self.name + "_all" * is_table)
        indices = (n,) if self.name == "legendre_p" else (n, m)
        result = function(*indices, *point, diff_n=2, **self.options)
        plain = function(*indices, *point, **self.options)
        if self.name == "sph_harm_y":
            return np.stack([plain, result[1][..., 0], result[2][..., 0, 0]])
        result[0] = plain[0]  # values alone have code of their own
        return result[:, :, None] if is_table and self.name == "legendre_p" else result

    def worst_errors(self, is_table, size, dtype, count, seed=0):
        """Return the worst errors of the value and two derivatives, at random entries."""
        rng, points = np.random.default_rng(seed), max(count // 10, 1)
        point = [sampler(rng, np.dtype(dtype), points) for sampler in self.samplers]
        n, place = rng.integers(0, size[0] + 1, count), rng.integers(points, size=count)
        most = np.minimum(n, size[1]) * (self.name != "legendre_p")
        m = rng.integers(-most, most + 1)
        # The oracle has no branch point.
        m -= m % 2 * np.sign(m) * (abs(point[0][place]) == 1)
        operands = [n, m, *(x[place] for x in point)]
        if is_table:
            found = self.derivatives(True, *size, *point)[:, n, m, place]
        else:
            found = self.derivatives(False, *operands)
        return [
            errors(
                lambda *row, r=r: self.oracle(*row, r),
                operands,
                values,
                least=settled_size(lambda *row, r=r: self.amplitude(*row, r))(*operands),
            ).max()
            for r, values in enumerate(found)
        ]


def _associated(name, label, bound, sampler, dtypes=REAL, **options):
    oracle = partial(associated, cut=options.get("branch_cut", 2), norm="norm" in options)

    def amplitude(n, m, z, order):
        return amplitude_in_x(partial(oracle, n, m, z), n, m, z, order)

    return Family(name, label, bound, oracle, amplitude, (sampler,), dtypes, options)


FAMILIES = [
    _associated("legendre_p", "", 2, INSIDE),
    _associated("legendre_p", "complex", 2, PLANE, COMPLEX),
    _associated("assoc_legendre_p", "", 4, INSIDE),
    _associated("assoc_legendre_p", "with the norm", 4, INSIDE, norm=True),
    _associated("assoc_legendre_p", "x > 1", 4, OUTSIDE, branch_cut=3),
    _associated("assoc_legendre_p", "complex", 4, PLANE, COMPLEX),
    _associated("assoc_legendre_p", "complex, cut 3", 4, PLANE, COMPLEX, branch_cut=3, norm=True),
    Family("sph_legendre_p", "", 8, polar, polar_amplitude, (mixed(POLAR, AT_THE_POLES),)),
    Family(
        "sph_harm_y",
        "",
        8,
        harmonic,
        lambda n, m, theta, _, order: polar_amplitude(n, m, theta, order),
        (mixed(POLAR, AT_THE_POLES), AROUND),
    ),
]
