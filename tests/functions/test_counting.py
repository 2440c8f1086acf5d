"""comb, perm and the factorials: their options, and results that must be exact."""

import math

import mpmath
import numpy as np
import pytest

from xspecial import comb, derivative, factorial, factorial2, perm

from ..support import assert_same_bits


def double_factorial(n):
    return math.prod(range(n, 0, -2))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("ours", "count"),
    [
        (comb, math.comb),
        (perm, math.perm),
        (lambda n, k: comb(n, k, repetition=True), lambda n, k: math.comb(n + k - 1, k)),
    ],
)
def test_a_representable_count_is_exact(ours, count, dtype):
    rows = [(n, k) for n in [*range(1, 180), 1000, 54321, 2**24] for k in range(60)]
    rows = [row for row in rows if count(*row) < 2 ** (np.finfo(dtype).nmant + 1)]
    assert ours(*np.array(rows, dtype).T).tolist() == [count(*row) for row in rows]


def test_whole_factorials_are_correctly_rounded():
    assert factorial(range(171)).tolist() == [float(math.factorial(n)) for n in range(171)]
    assert factorial2(range(301)).tolist() == [float(double_factorial(n)) for n in range(301)]
    assert factorial(171) == factorial2(301) == math.inf


def test_exact_counts():
    assert comb(np.int8(100), 50.0, exact=True) == math.comb(100, 50)
    assert comb(np.int8(100), np.int8(100), exact=True, repetition=True) == math.comb(199, 100)
    assert comb(0, 0, exact=True, repetition=True) == 1
    assert perm(np.array([10**6]), 5, True) == math.perm(10**6, 5)
    assert comb(10**400, 1, exact=True) == 10**400
    for f in (comb, perm):
        assert [f(*row, exact=True) for row in [(2, 3), (-2, 1), (2, -1)]] == [0, 0, 0]


@pytest.mark.parametrize(
    ("ours", "product", "last"),
    [(factorial, math.factorial, 20), (factorial2, double_factorial, 33)],
)
def test_exact_factorials(ours, product, last):
    assert [ours(np.uint8(n), exact=True) for n in range(60)] == [*map(product, range(60))]
    assert type(ours(3, exact=True)) is int
    for top, dtype in [(last, np.int64), (last + 1, object)]:
        result = ours([[-1, top], [3, 3]], exact=True)
        assert result.dtype == dtype
        assert result.tolist() == [[0, product(top)], [product(3)] * 2]
    assert ours([], exact=True).shape == (0,)


@pytest.mark.parametrize("z", [-2.5, -0.5, 6.0, 7.0, 1.5 - 2j])
def test_the_complex_extension(z):
    def continued(t):
        return mpmath.sqrt(2 / mpmath.pi) * 2 ** (t / 2) * mpmath.factorial(t / 2)

    for ours, reference in [(factorial, mpmath.factorial), (factorial2, continued)]:
        for order in range(3):
            with mpmath.workdps(30):
                expected = complex(mpmath.diff(reference, z, order))
            got = derivative(ours, order)(z, extend="complex")
            assert got == pytest.approx(expected, rel=1e-14 if order else 1e-15, abs=0)


def test_options_keep_the_dtype_and_out():
    n, out = np.float32([3, 5]), np.empty(2, np.float32)
    assert factorial2(n, extend="complex").dtype == np.float32
    assert factorial(n, extend="complex", out=out) is out
    assert_same_bits(out, np.float32([6, 120]))
    assert_same_bits(derivative(comb)(0.0, 2, repetition=True), np.float64(0.5))


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "comb: .* `k` must be one whole", lambda: comb(5, 2.5, exact=True)),
        (ValueError, "comb: .* `N` must be one whole", lambda: comb(math.inf, 2, exact=True)),
        (ValueError, "perm: .* `N` must be one whole", lambda: perm([5, 6], 2, exact=True)),
        (ValueError, "must be integers .* not float", lambda: factorial(3.0, exact=True)),
        (ValueError, "must be integers .* not float64", lambda: factorial2([3.0], exact=True)),
        (ValueError, "`extend` must be", lambda: factorial(3, extend="real")),
        (ValueError, "excludes extend", lambda: factorial2(3, True, "complex")),
        (ValueError, "needs extend='complex'", lambda: factorial([1j])),
        (TypeError, "takes no `out`", lambda: perm(5, 2, True, np.empty(()))),
    ],
)
def test_errors(error, message, call):
    with pytest.raises(error, match=message):
        call()
