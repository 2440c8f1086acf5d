"""What the polynomials' specs cannot say: degrees of every dtype, and Bernoulli's numbers."""

import time

import mpmath
import numpy as np
import pytest
from flint import arb
from numpy.testing import assert_allclose

import xspecial

from ..backends import BACKENDS
from ..oracle import exact
from ..specs import BY_KERNEL
from ..specs.polynomials import SPECS
from ..support import HALVES, assert_same_bits

OF_ANY_DEGREE = [s for s in SPECS if s.public and "hermite" not in s.kernel]
X = np.array([0.3, -0.8, 1.0], np.float32)


@pytest.mark.parametrize("spec", OF_ANY_DEGREE, ids=str)
def test_an_integer_degree_has_the_bits_of_a_whole_float(spec):
    for dtype in spec.dtypes:
        n, *others = spec.sample_everywhere(dtype, 100)
        n = np.round(n)
        assert_same_bits(spec.function(n.astype(np.int64), *others), spec.function(n, *others))


@pytest.mark.parametrize("backend", BACKENDS, ids=str)
def test_an_array_of_integer_degrees_on_every_backend(backend):
    def f(n, x):
        return xspecial.eval_gegenbauer(n, 1.5, x)

    n = np.array([0, 7, 300])
    for function in [f, *([backend.compile(f)] if backend.compile else [])]:
        assert_same_bits(backend.unwrap(function(*map(backend.wrap, (n, X)))), f(np.float32(n), X))


@pytest.mark.parametrize("dtype", HALVES, ids=str)
def test_an_integer_degree_is_not_rounded_to_16_bits(dtype):
    assert xspecial.eval_legendre(2049, np.array([-1], dtype)).tolist() == [-1]


@pytest.mark.parametrize("name", ["eval_chebyu", "eval_sh_jacobi", "eval_genlaguerre", "lpmv"])
@pytest.mark.parametrize("n", [3.0, 2.3])
def test_a_floating_degree_has_derivatives_on_each_framework(name, n):
    spec = BY_KERNEL[name]
    place = int(name == "lpmv")
    row = [*spec.smooth_at[0]]
    row[place] = n
    for argnums in [(place,), (len(row) - 1, place)]:
        orders = [argnums.count(k) for k in range(len(row))]
        expected = float(mpmath.diff(spec.mpmath, row, orders).real)
        for backend in BACKENDS[:3]:
            f = spec.function
            for k in argnums:
                f = backend.slope(f, k)
            got = f(*(backend.wrap(np.array([float(a)])) for a in row))
            assert backend.unwrap(got)[0] == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize("row", [(3, 200.25, 0.4), (0, 90.0, -0.7), (-2, -301.5, -0.95)])
@pytest.mark.parametrize("in_x", [0, 1])
def test_the_slope_of_lpmv_in_a_high_degree(row, in_x):
    f = xspecial.derivative(xspecial.lpmv, argnum=1)
    f = xspecial.derivative(f, argnum=2) if in_x else f
    with mpmath.workdps(30):
        expected = mpmath.diff(lambda v, x: mpmath.legenp(v, row[0], x), row[1:], (1, in_x))
    assert f(*row) == pytest.approx(float(expected.real), rel=1e-14)


def test_derivatives_at_the_ends_at_degree_2000():
    n, ends = 2000, np.array([1.0, -1.0])
    slope = xspecial.derivative(xspecial.eval_legendre, argnum=1)
    assert slope(n, ends).tolist() == [n * (n + 1) / 2, -n * (n + 1) / 2]
    bend = xspecial.derivative(xspecial.eval_chebyt, 2, argnum=1)
    assert bend(n, ends).tolist() == [n**2 * (n**2 - 1) / 3] * 2


def test_a_derivative_of_high_order():
    expected = float(mpmath.fac2(79))
    assert xspecial.derivative(xspecial.eval_legendre, 40, 1)(40, 0.3) == expected
    assert xspecial.derivative(xspecial.eval_legendre, 41, 1)(40, 0.3) == 0


@pytest.mark.parametrize("spec", [s for s in SPECS if s.public], ids=str)
def test_a_huge_degree_is_nan_at_once(spec):
    began, others = time.process_time(), spec.smooth_at[0][1:]
    degrees = [10**12, -(10**12), 65537]
    degrees += [1e12 + 0.5, 1e300, np.inf, 10**30] * (spec in OF_ANY_DEGREE)
    for n in degrees:
        y = spec.function(n, *others)
        assert np.isnan(y) or (n < 0 and y == 0)
    assert time.process_time() - began < 0.1


def test_the_highest_degree():
    x = np.array([1, 1 - 2.0**-40, 0.3])
    expected = [float(exact(lambda t: arb(t).legendre_p(65536), t).real) for t in x]
    assert_allclose(xspecial.eval_legendre(65536, x), expected, 2e-15)


def test_negative_whole_degrees_of_the_families_with_parameters():
    assert xspecial.eval_jacobi([-1, -5], 0.5, 1.5, 0.3).tolist() == [0, 0]
    assert xspecial.eval_laguerre(-2.0, 0.3) == xspecial.eval_gegenbauer(-2, 0.7, 0.3) == 0
    assert np.isnan([xspecial.eval_hermite(-1, 0.3), xspecial.eval_sh_jacobi(-1, 2, 1, 0.3)]).all()


def test_a_degree_that_drops_has_the_limit_of_what_is_left():
    """With alpha + beta = -4, the polynomial of degree 3 is a constant."""
    x = np.array([0.5, 1e100, np.inf, -np.inf])
    assert xspecial.eval_jacobi(3, -1.5, -2.5, x).tolist() == [-0.0625] * 4


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("eval_jacobi", (2.3, -2.0, 0.5, 0.999)),
        ("eval_genlaguerre", (2.3, -3.0, 1e-20)),
        ("eval_genlaguerre", (2.3, -3.0, 0.0)),
        ("eval_genlaguerre", (2.3, -1.0, 4.0)),
        ("eval_sh_jacobi", (2.3, 1.0, 3.0, 0.3)),
    ],
)
def test_a_fractional_degree_where_the_series_has_a_pole(name, row):
    spec = BY_KERNEL[name]
    for function, oracle in [
        (spec.function, spec.oracle),
        (xspecial.derivative(spec.function, argnum=-1), spec.slopes[-1]),
    ]:
        assert function(*row) == pytest.approx(float(exact(oracle, *row).real), 1e-14, 0)


def test_errors_name_only_the_callers_arguments():
    with pytest.raises(
        ValueError, match=r"eval_chebyt: the shapes of `n` \(2,\) and `x` \(3,\) do"
    ):
        xspecial.eval_chebyt([1, 2], X)
    with pytest.raises(TypeError, match="eval_jacobi: `beta` cannot be complex"):
        xspecial.eval_jacobi(2, 1.0, 1j, X)
    with pytest.raises(ValueError, match="eval_hermite: `n` must be an integer"):
        xspecial.eval_hermite(2.5, X)
    with pytest.raises(NotImplementedError, match="order 0 in `n` and 2 in `alpha` and 0 in `x`"):
        xspecial.derivative(xspecial.eval_gegenbauer, 2, 1)(3, 0.5, X)


def test_bernoulli_numbers_are_correctly_rounded():
    with mpmath.workdps(40):
        expected = [float(mpmath.bernoulli(k)) for k in range(301)]
    for n in (0, 1, 2, 5.0, np.int8(9), 258, 300):
        assert xspecial.bernoulli(n).tolist() == expected[: int(n) + 1]
    for error, n in [(ValueError, -1), (TypeError, 2.5), (TypeError, [2]), (MemoryError, 10**15)]:
        with pytest.raises(error):
            xspecial.bernoulli(n)


@pytest.mark.parametrize("p", [-4.3, 2.5])
@pytest.mark.parametrize("q", [1e10, 1e50, 1e77])
def test_a_huge_q_does_not_drown_p(p, q):
    """The monic quartic starts x^4 - 4 (q + 3) / (p + 7) x^3."""
    third = xspecial.derivative(xspecial.eval_sh_jacobi, 3, 3)(4, p, q, 0.25)
    assert third == pytest.approx(6 - 24 * (q + 3) / (p + 7), rel=1e-14)
