"""What a spec holds."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from flint import acb, arb

import xspecial
from xspecial._core.signature import FUNCTIONS
from xspecial._cpu.ufuncs import ufunc
from xspecial._kernels import KERNELS, has_partial

REAL = ("float32", "float64")
INTEGERS = tuple(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64))
COMPLEX = ("complex64", "complex128")


@dataclass(frozen=True)
class Region:
    """Part of a domain: a sampler per argument, or one for all, and the bound in ULP there."""

    name: str
    bound: float
    samplers: tuple
    dtypes: tuple = REAL
    # The share of the usual number of samples, for regions where the oracle is slow.
    share: float = 1
    # Beside a zero where the bound is absolute: takes the operands, and gives the size whose ULP
    # counts if the result is smaller. It comes from Arb or a formula, never from our own functions.
    # The region's name says what it is.
    least: Callable | None = None
    # False where the oracle would be too slow for the slopes.
    has_slopes: bool = True

    def sample(self, dtype, count, seed=0):
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        count = max(1, int(count * self.share))
        drawn = [sampler(rng, np.dtype(dtype), count) for sampler in self.samplers]
        return drawn[0] if isinstance(drawn[0], tuple) else tuple(drawn)


@dataclass(frozen=True)
class Workload:
    """A benchmark row: each operand is a scalar or a distribution of benchmarks/measuring.py."""

    label: str
    operands: tuple
    # The ratios to the fastest peer to be reached, in single and double precision.
    targets: tuple = (0.9, 0.9)
    # The spec's peers that take these operands, if not all do.
    peers: tuple = ()
    # On a GPU: the ratio to CuPy, and in float32 the share of a copy's speed.
    cupy_target: float = 1
    copy_share: float = 0


@dataclass(frozen=True)
class OneResult:
    """A function of several results, as one of them alone."""

    whole: Callable
    position: int
    count: int

    def __call__(self, *operands, out=None):
        outs = tuple(out if k == self.position else None for k in range(self.count))
        return self.whole(*operands, **{} if out is None else {"out": outs})[self.position]


def whole(function):
    return getattr(function, "whole", function)


@dataclass(frozen=True)
class Spec:
    # A kernel of several results has a spec for each: "sici[1]", with a `OneResult` for a function.
    kernel: str
    function: Callable
    # Takes Python numbers and returns an Arb ball at the current precision, or an exact Python
    # number. An integer wraps to the result's dtype.
    oracle: Callable
    # Takes arrays and marks the poles, which `special` covers and samples leave out.
    singular: Callable
    regions: list
    # (*arguments, result), exact in both real or both complex dtypes.
    special: list
    # (dtype, *arguments, result): inputs on which we or other libraries have been wrong.
    known: list
    workloads: list
    # By library: a function of its module and the operands. benchmarks/cpu.py names the modules.
    peers: dict
    # Rows of arguments, in which ... stands for every 16-bit float.
    half_sweeps: tuple = ((...,),)
    # The function in mpmath, and rows of arguments at which to differentiate that numerically.
    mpmath: Callable | None = None
    smooth_at: tuple = ()
    # Whether the bound holds in each part of a complex result, and not only in the larger.
    each_part: bool = False
    # An oracle for the first derivative in each argument, or None where another spec covers it.
    slopes: tuple = ()
    # For slopes that have zeros, their `least`: one for all, or one or None for each.
    slope_least: Callable | tuple | None = None
    # Takes arrays and marks the inputs that have a value but no slopes.
    slopeless: Callable | None = None
    # Takes arrays and marks the inputs for which no bound is promised, which searches avoid.
    exempt: Callable | None = None
    # The function whose kernel of derivatives this one uses, if not its own.
    rule_of: str = ""
    # Takes the positions of the arguments of a derivative, and says whether it exists. It is for
    # a function whose kernel of derivatives has other operands.
    derivatives: Callable | None = None
    # Whether the manual draws it, which needs values between the integers.
    has_curve: bool = True

    def __str__(self):
        return self.kernel

    @property
    def compiled(self):
        return KERNELS[self.kernel.partition("[")[0]]

    @property
    def public(self):
        return self.compiled.public

    @property
    def ufunc(self):
        raw = ufunc(self.compiled.name)
        return raw if raw.nout == 1 else replace(self.function, whole=raw)

    @property
    def parameters(self):
        return FUNCTIONS[self.compiled.name].signature.parameters

    def has_derivative(self, argnums):
        if self.derivatives:
            return self.derivatives(argnums)
        name = self.rule_of or self.compiled.name
        partial = KERNELS.get(f"{name}_partial")
        orders = [argnums.count(k) for k in range(len(self.compiled.roles))]
        orders = orders[: len(partial.roles) - 1] if partial else orders
        return partial is None or has_partial(partial, orders)

    def loop(self, dtype):
        return next(loop for loop in self.compiled.loops if loop.dtype == dtype)

    def slope_specs(self):
        """Return a spec for each of `slopes`, with four times the bounds, on floating regions."""

        def slope_spec(argnum, oracle):
            slope, least = xspecial.derivative(self.function, argnum=argnum), self.slope_least
            regions = [
                replace(
                    region,
                    bound=4 * max(region.bound, 1),
                    share=region.share / 3,
                    least=least[argnum] if isinstance(least, tuple) else least,
                )
                for region in self.regions
                if region.dtypes in (REAL, COMPLEX) and region.has_slopes
            ]

            def singular(*operands):
                # The product of a tangent with an infinite complex slope has a NaN part.
                overflows = np.iscomplexobj(operands[argnum]) and np.isinf(slope(*operands))
                return self.singular(*operands) | overflows | (self.slopeless or nowhere)(*operands)

            kernel = f"{self.kernel}'{argnum or ''}"
            changes = {"function": slope, "oracle": oracle, "singular": singular}
            return replace(self, kernel=kernel, regions=regions, each_part=False, **changes)

        return [slope_spec(k, oracle) for k, oracle in enumerate(self.slopes) if oracle]

    @property
    def dtypes(self):
        return [
            d
            for d in ("bool", *INTEGERS, *REAL, *COMPLEX)
            if any(d in region.dtypes for region in self.regions)
        ]

    def sample_everywhere(self, dtype, count, seed=0):
        """Return operands from every region and special value, shuffled together."""
        parts = [r.sample(dtype, count, seed) for r in self.regions if dtype in r.dtypes]
        kinds = [column.dtype for column in parts[0]]
        for *arguments, _ in self.special:
            if dtype in COMPLEX or (dtype in REAL and not np.iscomplexobj(arguments)):
                parts.append([np.array([a], k) for a, k in zip(arguments, kinds, strict=True)])
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        shuffle = np.random.default_rng(seed).permutation(len(columns[0]))
        return [column[shuffle] for column in columns]


def nowhere(*operands):
    return np.zeros(np.broadcast(*operands).shape, bool)


def private_spec(kernel, oracle, singular, regions, special, known=(), exempt=None):
    """Return the spec of a kernel that only rules and other functions call."""

    name, _, position = kernel.partition("[")

    def function(*operands, out=None):
        return FUNCTIONS[name](*operands, out)

    if position:
        function = OneResult(function, int(position[:-1]), KERNELS[name].outputs)
    fields = kernel, function, oracle, singular, regions, special, known, [], {}
    return Spec(*fields, half_sweeps=(), exempt=exempt)


def namesakes(name, *libraries):
    """Return as peers the functions of this name."""
    return dict.fromkeys(libraries, lambda module, *operands: getattr(module, name)(*operands))


def ball(x):
    return acb(x) if isinstance(x, complex) else arb(x)


def with_conjugates(*rows):
    return [*rows, *(tuple(z.conjugate() for z in row) for row in rows)]


def parts_swapped(rows):
    """Turn the special values of sinh into those of sin, and the like."""
    return [(complex(z.imag, z.real), complex(w.imag, w.real)) for z, w in rows]


def shared_regions(bound, share, samplers):
    """Return real regions of one bound and share, from a sampler or a tuple of them by name."""
    return [
        Region(name, bound, s if isinstance(s, tuple) else (s,), share=share)
        for name, s in samplers.items()
    ]
