"""Put random bit patterns through every function. sanitize.sh runs this under the sanitizers."""

import argparse
import faulthandler
import itertools
from contextlib import suppress

import ml_dtypes
import numpy as np

import _xspecial
import xspecial
from tests.specs import SPECS
from xspecial._core.signature import FUNCTIONS
from xspecial._kernels import PARTIAL, ROLES
from xspecial._promotion import DTYPES
from xspecial._samples import operands, random_bits

from .record import REDUCTIONS

# One step that takes longer is a hang.
STEP_SECONDS = 300
ALL_DTYPES = [np.dtype(getattr(ml_dtypes, name, name)) for name in DTYPES]
SHAPES = [(), (0,), (1,), (33,), (5, 7), (2, 3, 4), (2, 67)]
# On random bits, these can take a second for an element under the sanitizers.
SLOW_FAMILIES = ("hypergeometric", "polynomials", "harmonics", "noncentral", "wright")


def noise(dtype, shape, rng):
    """Return random bits in a random layout. It fills its allocation, so that an overrun shows."""
    if dtype.kind in "iufc" and rng.random() < 0.2:
        dtype = dtype.newbyteorder()
    steps = rng.choice([1, 1, -1, 2], len(shape)).tolist()
    room = [max(0, (n - 1) * abs(step) + 1) for n, step in zip(shape, steps, strict=True)]
    offset = int(rng.random() < 0.2)
    memory = random_bits("u1", offset + int(np.prod(room)) * dtype.itemsize, rng)
    whole = np.ndarray(room, dtype, memory, offset, order="CF"[rng.integers(2)])
    return whole[(*(slice(None, None, step) for step in steps), ...)]


def every_loop(spec, count, rng):
    kernel = spec.compiled
    for loop in kernel.loops:
        mixed = operands(loop, count, rng)
        # Only the rules choose a derivative's order.
        bits = [
            x if name == PARTIAL else random_bits(x.dtype, count, rng)
            for name, x in zip(loop.inputs, mixed, strict=True)
        ]
        FUNCTIONS[kernel.name](*mixed, None)
        FUNCTIONS[kernel.name](*bits, None)
    for dtype in spec.dtypes:
        spec.function(*spec.sample_everywhere(dtype, 1 + count // 50, rng.integers(2**32)))


def every_dtype_and_layout(spec, shapes, rng):
    """Give each dtype to each argument, beside random arrays and scalars."""
    inputs = spec.compiled.loops[0].inputs
    returned = 0
    for position, dtype in itertools.product(range(len(inputs)), ALL_DTYPES):
        shape = shapes[rng.integers(len(shapes))]
        arguments = []
        for name in inputs:
            other = np.dtype("i8") if name in ROLES else rng.choice(ALL_DTYPES)
            x = noise(other, shape[rng.integers(len(shape) + 1) :], rng)
            arguments.append(x if x.ndim else [x, x[()], x.item()][rng.integers(3)])
        arguments[position] = noise(dtype, shape, rng)
        for function in (spec.function, spec.ufunc):
            # Complex into a real-only function, a negative scalar order, and the like.
            with suppress(TypeError, ValueError, OverflowError):
                result = function(*arguments)
                returned += 1
                function(*arguments, out=noise(result.dtype, shape, rng))
                function(*arguments, out=noise(rng.choice(ALL_DTYPES), shape, rng))
    assert returned > len(ALL_DTYPES) / 2, "most calls were refused"


def derivatives(spec, count, rng):
    kernel = spec.compiled
    for loop in kernel.loops if FUNCTIONS[kernel.name].signature.derivative else ():
        positions = [k for k, name in enumerate(loop.inputs) if name[0] in "fc"]
        arguments = operands(loop, count, rng)
        function = spec.function
        if kernel.name.endswith("vp"):  # these are differentiated at one `n`
            arguments[-1] = int(rng.integers(4))
        # A random mixed derivative, of each order up to the fifth or the last that exists.
        with suppress(NotImplementedError):
            for argnum in rng.choice(positions, 5).tolist() if positions else ():
                function = xspecial.derivative(function, argnum=argnum)
                function(*arguments)


def harmonic_tables(rng):
    for dtype, shape in itertools.product(map(np.dtype, ("f2", "f4", "f8")), SHAPES):
        x, y, z = (noise(each, shape, rng) for each in (dtype, dtype, np.dtype("c16")))
        n, m, diff_n = rng.integers((12, 12, 3)).tolist()
        degrees, orders = rng.integers(-9, 40, (2, *shape))
        for at in (x, z):
            xspecial.legendre_p_all(n, at, diff_n=diff_n)
            xspecial.legendre_p(degrees, at, diff_n=diff_n)
            xspecial.assoc_legendre_p_all(n, m, at, diff_n=diff_n)
            xspecial.assoc_legendre_p(degrees, orders, at, diff_n=diff_n)
        xspecial.sph_legendre_p_all(n, m, x, diff_n=diff_n)
        xspecial.sph_legendre_p(degrees, orders, x, diff_n=diff_n)
        xspecial.sph_harm_y_all(n, m, x, y, diff_n=diff_n)
        xspecial.sph_harm_y(degrees, orders, x, y, diff_n=diff_n)


def reductions(name, rng):
    shapes = [(1,), (31,), (1025,), (3, 129), (67, 5), (2, 17, 35)]
    for dtype, shape in itertools.product(ALL_DTYPES, shapes):
        bits = noise(dtype, shape, rng)
        # Most lines of random bits hold a NaN or a huge value, which ends the work early.
        for x, axis in itertools.product([bits, np.ones_like(bits)], range(len(shape))):
            getattr(xspecial, name)(x, axis=axis)


def threads_and_ufunc_methods(rng):
    x = random_bits("f4", 2**19 + 7, rng)
    xspecial.logsumexp(x[7:].reshape(-1, 256), axis=1)
    xspecial.copysign(x[::-1], x.view("i4"))
    xspecial.copysign(x[1:], x[:-1], out=x[1:])
    xspecial.polygamma(random_bits("u1", 1700, rng) % 70, x[:1700])
    for dtype in ("i1", "f2", "f4", "c16"):
        z = noise(np.dtype(dtype), (9, 7), rng)
        xspecial.ufuncs.pow.reduce(z, axis=1)
        xspecial.ufuncs.pow.accumulate(z, axis=0)
        xspecial.ufuncs.pow.outer(z[0], z[1])
        xspecial.ufuncs.pow(z, z, out=z, where=rng.random(z.shape) < 0.5)
        xspecial.ufuncs.pow.at(z, [0, 3, 3], z[1].copy())


def steps(count, rng):
    for spec in SPECS:
        is_slow = spec.compiled.family in SLOW_FAMILIES
        own, shapes = (1 + count // 20, SHAPES[:3]) if is_slow else (count, SHAPES)
        yield f"loops of {spec}", every_loop, spec, own, rng
        if spec.public:
            yield f"dtypes and layouts of {spec}", every_dtype_and_layout, spec, shapes, rng
            yield f"derivatives of {spec}", derivatives, spec, 1 + own // 50, rng
    yield "harmonic tables", harmonic_tables, rng
    for name in REDUCTIONS:
        yield name, reductions, name, rng
    yield "threads and ufunc methods", threads_and_ufunc_methods, rng


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000, help="elements in a call of a loop")
    parser.add_argument("--only", default="", help="run the steps whose names hold this text")
    parser.add_argument("--isas", nargs="+", default=_xspecial.supported_isas())
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    np.seterr(all="ignore")
    xspecial.set_num_threads(3)
    for isa in options.isas:
        _xspecial.set_isa(isa)
        for name, step, *arguments in steps(options.count, rng):
            if options.only in name:
                print(f"{isa}: {name}", flush=True)
                faulthandler.dump_traceback_later(STEP_SECONDS, exit=True)
                step(*arguments)
    faulthandler.cancel_dump_traceback_later()
    print("No crash or hang.")


if __name__ == "__main__":
    main()
