"""One test body per feature, for every backend. As a script, it prints the docs' table."""

import itertools
from functools import cache, partial

import mpmath
import numpy as np
import pytest

import xspecial

from ..backends import BACKENDS, own_slope
from ..specs import SPECS
from ..support import HALVES, ROOT, assert_same_bits

PUBLIC = [spec for spec in SPECS if spec.public]
FEATURES = {
    "values": "NumPy's bits",
    "halves": "float16, bfloat16",
    "out": "`out=`",
    "derivatives": "Derivatives to third order",
    "compile": "Compiled",
}
X = np.array([0.5, -1.25, 3.0])


def has(backend, feature):
    needed = {feature, "derivatives"} if feature == "vjp" else {feature}
    return needed.isdisjoint(backend.lacks) and (
        feature != "compile" or backend.compile is not None
    )


def on_backends(feature):
    return pytest.mark.parametrize("backend", [b for b in BACKENDS if has(b, feature)], ids=str)


def table():
    rows = [["Arrays", *FEATURES.values()], ["---"] * (len(FEATURES) + 1)]
    rows += [[b.name, *("yes" if has(b, f) else "no" for f in FEATURES)] for b in BACKENDS]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def test_the_docs_have_this_table():
    assert table() in (ROOT / "docs" / "backends.md").read_text()


@on_backends("values")
@pytest.mark.parametrize("spec", PUBLIC, ids=str)
def test_the_bits_are_numpys(backend, spec):
    for dtype in (d for d in spec.dtypes if np.dtype(d).name not in backend.lacks):
        operands = spec.sample_everywhere(dtype, 100)
        wrapped = [*map(backend.wrap, operands)]
        result = spec.function(*wrapped)
        assert type(result) is type(wrapped[0])
        assert_same_bits(backend.unwrap(result), spec.function(*operands))


@on_backends("values")
def test_scalars_and_errors(backend):
    x = X.astype(np.float32)
    for call in (
        lambda a: xspecial.pow(a, 1j),
        lambda a: xspecial.zeta(2.1, a),
        lambda a: xspecial.polygamma(a, n=2.0),
        lambda a: xspecial.equal(np.float32(0.5), a),
    ):
        assert_same_bits(backend.unwrap(call(backend.wrap(x))), call(x))
    assert backend.unwrap(xspecial.equal(backend.wrap(np.uint8([0])), 256)).tolist() == [False]
    with pytest.raises(TypeError, match="integer dtype"):
        xspecial.polygamma(backend.wrap(x), 2)
    with pytest.raises(ValueError, match="non-negative"):
        xspecial.polygamma(-1, backend.wrap(x))
    with pytest.raises(TypeError, match="real arguments only"):
        xspecial.copysign(backend.wrap(x), 1j)


@on_backends("halves")
@pytest.mark.parametrize("dtype", HALVES, ids=str)
def test_halves(backend, dtype):
    x = np.linspace(0.1, 9, 300).astype(dtype)
    assert_same_bits(backend.unwrap(xspecial.zeta(2.1, backend.wrap(x))), xspecial.zeta(2.1, x))


@on_backends("out")
def test_out(backend):
    x = backend.wrap(X.copy())
    with pytest.raises(TypeError, match="cannot hold"):
        xspecial.pow(x, 1j, out=x)
    with pytest.raises(ValueError, match="`out` has shape"):
        xspecial.digamma(x, out=x[:2])
    tail = x[1:]
    assert xspecial.digamma(x[:-1], out=tail) is tail
    assert_same_bits(backend.unwrap(x), [X[0], *xspecial.digamma(X[:-1])])


@cache
def mpmath_derivative(function, row, argnums):
    free = sorted({*argnums})

    def restricted(*values):
        placed = dict(zip(free, values, strict=True))
        return function(*(placed.get(k, a) for k, a in enumerate(row)))

    with mpmath.workdps(30):
        counts = tuple(argnums.count(k) for k in free)
        return complex(mpmath.diff(restricted, tuple(row[k] for k in free), counts))


@on_backends("derivatives")
@pytest.mark.parametrize("spec", [s for s in PUBLIC if s.mpmath], ids=str)
def test_derivatives_to_third_order(backend, spec):
    # A derivative that is one kernel call rounds less than one that rules compose.
    within = 1e-14 if spec.slopes else 2e-15
    for row in spec.smooth_at:
        # Reverse mode gives a real input only the real part.
        kind = complex if np.iscomplexobj(row) else float
        real = spec.compiled.real_operands
        operands = [
            a if isinstance(a, int) else backend.wrap(np.array([a], float if k in real else kind))
            for k, a in enumerate(row)
        ]
        free = [k for k, a in enumerate(row) if not isinstance(a, int)]
        for order in (1, 2, 3):
            for argnums in filter(
                spec.has_derivative, itertools.combinations_with_replacement(free, order)
            ):
                f = spec.function
                for argnum in argnums:
                    f = backend.slope(f, argnum)
                expected = mpmath_derivative(spec.mpmath, row, argnums)
                got = backend.unwrap(f(*operands))[0]
                if backend.slope is not own_slope and np.isrealobj(got):
                    expected = expected.real
                assert got == pytest.approx(expected, rel=within, abs=1e-25), (row, argnums)


@on_backends("derivatives")
def test_derivatives_of_pow_at_zero(backend):
    y = np.array([0.0, 1.0, 2.0, 3.0, 3.5])
    expected = {
        (0,): [0, 1, 0, 0, 0],
        (0, 0): [0, 0, 2, 0, 0],
        (0, 0, 0): [0, 0, 0, 6, 0],
        (1,): [-np.inf, 0, 0, 0, 0],
        (1, 1, 1): [-np.inf, 0, 0, 0, 0],
        (0, 1): [np.inf, -np.inf, 0, 0, 0],
        (1, 0, 0): [-np.inf, np.inf, -np.inf, 0, 0],
    }
    for argnums, values in expected.items():
        f = xspecial.pow
        for argnum in argnums:
            f = backend.slope(f, argnum)
        assert backend.unwrap(f(backend.wrap(0 * y), backend.wrap(y))).tolist() == values, argnums
    slope = backend.slope(xspecial.pow, 0)
    assert (
        backend.unwrap(slope(backend.wrap(0j * y), backend.wrap(y + 0j))).tolist() == expected[0,]
    )
    # The exponent is constant, so the logarithm of a negative base never enters.
    assert backend.unwrap(slope(backend.wrap(-y), backend.wrap(0 * y + 2))).tolist() == [*(-2 * y)]


@on_backends("derivatives")
def test_derivatives_beside_a_python_scalar(backend):
    def twice(f):
        return backend.unwrap(backend.slope(backend.slope(f, 0), 0)(backend.wrap(X)))

    assert twice(lambda x: xspecial.pow(x, 3)).tolist() == [*(6 * X)]
    np.testing.assert_allclose(twice(lambda x: xspecial.pow(2.0, x)), np.log(2) ** 2 * 2**X, 1e-15)


@on_backends("derivatives")
def test_a_derivative_that_we_lack_raises(backend):
    f = xspecial.zeta
    for _ in range(5):
        f = backend.slope(f, 0)
    # Paddle wraps an error in a backward pass.
    kind = OSError if backend.name == "Paddle" else NotImplementedError
    with pytest.raises(kind, match="zeta: there is no derivative of order 5 in `s`"):
        f(backend.wrap(X))


@on_backends("derivatives")
def test_an_array_of_orders_does_not_wrap(backend):
    n, x = np.int8([-1, 0, 127]), np.array([2.0, 2.0, 50.0])
    got = backend.slope(partial(xspecial.polygamma, backend.wrap(n)), 0)(backend.wrap(x))
    assert_same_bits(backend.unwrap(got), xspecial.polygamma([-1, 1, 128], x))


@on_backends("compile")
@pytest.mark.parametrize("family", sorted({spec.compiled.family for spec in PUBLIC}))
def test_compiled(backend, family):
    """A family is one graph, since starting a compiler costs more than tracing a call."""
    specs = [spec for spec in PUBLIC if spec.compiled.family == family]
    loops = [(spec, dtype) for spec in specs for dtype in (spec.dtypes[0], spec.dtypes[-1])]
    functions = [spec.function for spec, _ in loops]
    columns = [spec.sample_everywhere(dtype, 10) for spec, dtype in loops]
    compiled = backend.compile(lambda calls: [f(*x) for f, x in zip(functions, calls, strict=True)])
    results = compiled([[*map(backend.wrap, operands)] for operands in columns])
    for (spec, dtype), got, operands in zip(loops, results, columns, strict=True):
        assert_same_bits(backend.unwrap(got), spec.function(*operands), f"{spec} in {dtype}")


if __name__ == "__main__":
    print(table())
