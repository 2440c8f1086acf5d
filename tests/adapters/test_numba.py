"""Our functions in Numba's compiled code."""

from functools import cache

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError

import xspecial
from xspecial._adapters.numba.overloads import register

from .. import probes
from ..specs import SPECS
from ..support import assert_same_bits, run_python

X = np.array([0.5, 1.25, 3.0])
SINGLE, COLUMN = np.float32(X), np.array([[1.5], [2.75]])


def assert_same(got, expected):
    for a, b in zip(*(y if isinstance(y, tuple) else [y] for y in (got, expected)), strict=True):
        assert np.shape(a) == np.shape(b)
        assert_same_bits(np.asarray(a, np.asarray(b).dtype if np.ndim(a) == 0 else None), b)


@cache
def scalar_loop(f, inputs, outputs):
    xs, ys = [f"x{k}" for k in range(inputs)], [f"y{k}" for k in range(outputs)]
    arguments, targets = (", ".join(f"{name}[i]" for name in names) for names in (xs, ys))
    body = f"for i in range(len(y0)): {targets} = f({arguments})"
    exec(f"def loop({', '.join(xs + ys)}):\n {body}", namespace := {"f": f})
    return numba.njit(namespace["loop"], no_cfunc_wrapper=True)


@pytest.mark.parametrize("spec", [spec for spec in SPECS if spec.public], ids=str)
def test_every_function_on_scalars_has_numpys_bits(spec):
    f = getattr(spec.function, "whole", spec.function)
    for dtype in {spec.dtypes[0], spec.dtypes[-1]}:
        operands = spec.sample_everywhere(dtype, 200)
        expected = f(*operands)
        expected = expected if isinstance(expected, tuple) else (expected,)
        outs = tuple(map(np.empty_like, expected))
        scalar_loop(f, len(operands), len(outs))(*operands, *outs)
        assert_same(outs, expected)


CALLS = {
    "broadcast": (lambda a, b: xspecial.zeta(a, b), COLUMN, SINGLE),
    "strided": (lambda a: xspecial.gammaln(a.T[::-2]), COLUMN * X),
    "empty": (lambda a, b: xspecial.beta(a[:0], b), X, 2.0),
    "no axes": (lambda a: xspecial.erf(a), np.array(0.5)),
    "complex": (lambda a: xspecial.wofz(a), SINGLE),
    "integers": (lambda a: xspecial.pow(a, 2), np.int8([3, -11])),
    "an integer": (lambda a, b: xspecial.pow(a, b), np.int16(7), np.uint8(3)),
    "integers as floats": (lambda a: xspecial.gamma(a), np.int32([3, 5])),
    "a literal is weak": (lambda a: xspecial.pow(a, 3), SINGLE),
    "a literal beyond the dtype": (lambda a: xspecial.equal(a, 256), np.uint8([0, 1])),
    "perhaps None": (lambda a: xspecial.beta(a, a[0] if len(a) else None), X),
    "literals alone": (lambda: xspecial.binom(5, 2),),
    "keywords": (lambda a, n: xspecial.polygamma(a, n=n), SINGLE, np.int8(2)),
    "orders": (lambda n, a: xspecial.polygamma(n, a), np.array([-1, 0, 4]), X),
    "defaults": (lambda a: (xspecial.stanh(a), xspecial.zeta(a), xspecial.polygamma(a)), SINGLE),
    "an option": (lambda a: xspecial.isclose(a, a, equal_nan=True), np.array([1, np.nan])),
    "booleans": (lambda a, b: xspecial.logical_xor(a, b), X > 1, True),
    "two results": (lambda a: xspecial.sici(a), X),
    "out": (lambda a: xspecial.digamma(a[:-1], a[1:]), X),
    "a wider out": (lambda a, b: xspecial.exp(a, out=b), SINGLE, COLUMN * X),
    "one out of two": (lambda a, b: xspecial.sici(a, out=(None, b)), X, X + 1),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_is_as_outside(name):
    f, *arguments = CALLS[name]
    inside, outside = ([np.copy(x) if np.ndim(x) else x for x in arguments] for _ in range(2))
    assert_same(numba.njit(f)(*inside), f(*outside))
    assert_same(tuple(inside), tuple(outside))


def test_every_kind_of_signature():
    for f in (probes.powers, probes.products, probes.integers):
        register(f)
    powers, products, integers = probes.powers, probes.products, probes.integers

    def calls(n, x):
        return (
            powers(n, x),
            powers(2, x[0]),
            integers(-n, 1, n, 2, x),
            integers(-n, 1, n, 2, x[0]),
            products(x, 1, 2, x, n, 3)[1],
        )

    assert_same(numba.njit(calls)(np.int32(3), X), calls(np.int32(3), X))


@pytest.mark.parametrize("target", ["cpu", "parallel"])
def test_vectorize(target):
    ufunc = numba.vectorize(["f4(i8, f4)"], target=target)(lambda n, x: xspecial.polygamma(n, x))
    n, x = np.arange(9)[:, None], np.linspace(-9, 9, 1000, dtype=np.float32)
    with np.errstate(all="ignore"):
        assert_same_bits(ufunc(n, x), xspecial.polygamma(n, x))


def test_a_parallel_loop():
    @numba.njit(parallel=True, fastmath=True)
    def rows(x):
        y = np.empty_like(x)
        for k in numba.prange(len(x)):
            y[k] = xspecial.gammaln(x[k])
            y[k, 0] = xspecial.gammaln(x[k, 0])
        return y

    x = np.random.default_rng(0).uniform(-20, 20, (8, 100_000))
    assert_same_bits(rows(x), xspecial.gammaln(x))


@pytest.mark.parametrize(
    ("error", "message", "f"),
    [
        (TypingError, "real arguments only", lambda x: xspecial.gammaln(x * 1j)),
        (TypingError, "must have an integer dtype", lambda x: xspecial.polygamma(x[0], x)),
        (TypingError, "pass xspecial numbers and arrays", lambda x: xspecial.exp([x[0]])),
        (TypingError, "must be a constant", lambda x: xspecial.isclose(x, x, 0, 0, x[0] > 0)),
        (TypingError, "cannot hold", lambda x: xspecial.wofz(x, x)),
        (TypingError, "must be a writeable array", lambda x: xspecial.exp(x, X)),
        (ValueError, "shape mismatch", lambda x: xspecial.beta(x, x[:2])),
        (ValueError, "`out` does not have the shape", lambda x: xspecial.exp(x, x[:1])),
    ],
)
def test_errors(error, message, f):
    with pytest.raises(error, match=message):
        numba.njit(f)(x := X.copy())
    assert_same_bits(x, X)


def test_cached_code_runs_in_a_new_process(tmp_path):
    (tmp_path / "model.py").write_text("""
import sys, numpy as np, xspecial
assert "numba" not in sys.modules
import numba

@numba.njit(cache=True)
def f(x):
    return xspecial.gamma(x[0]) + xspecial.polygamma(1, x).sum()

@numba.vectorize(["f8(f8)"], cache=True)
def g(x):
    return xspecial.gamma(x)

print(f(np.ones(1)), g(5.0), len(f.stats.cache_hits))
""")
    outputs = [run_python("import model", tmp_path).stdout for _ in range(2)]
    assert outputs == [f"{1 + np.pi**2 / 6} 24.0 {hits}\n" for hits in (0, 1)]
