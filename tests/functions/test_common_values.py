"""The short ways that the parameters which people really pass have of their own."""

import mpmath
import numpy as np
import pytest

import xspecial
from xspecial import derivative

from ..oracle import errors
from ..specs import BY_KERNEL
from ..specs.spec import REAL
from ..support import assert_same_bits

RNG = np.random.default_rng(0)
TAILS = np.exp(RNG.uniform(-80, -1, 12))
LEVELS = np.concatenate([RNG.random(24), TAILS, 1 - TAILS[TAILS > 1e-7], [0.5 + 1e-6, 0.5 - 1e-7]])


def worst(name, dtype, *operands):
    spec = BY_KERNEL[name]
    operands = [x.astype(dtype).ravel() for x in np.broadcast_arrays(*operands)]
    return errors(spec.oracle, operands, spec.function(*operands)).max()


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("df", [1, 2, 4])
def test_elementary_student_quantiles(df, dtype):
    assert worst("stdtrit", dtype, df, LEVELS) <= 8


def test_the_normal_limit_of_students_quantile():
    np.testing.assert_allclose(xspecial.stdtrit(np.inf, LEVELS), xspecial.ndtri(LEVELS), 1e-15)


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("name", ["betaincinv", "betainccinv"])
@pytest.mark.parametrize("shapes", [(1, 1), (0.5, 0.5), (1, 3.5), (1, 0.02), (0.25, 1), (900, 1)])
def test_elementary_beta_quantiles(shapes, name, dtype):
    assert worst(name, dtype, *shapes, LEVELS) <= 8


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("name", ["poch", "binom"])
def test_a_few_whole_steps(name, dtype):
    x = np.concatenate([RNG.uniform(-25, 25, 20), [1e-20, 3, 19, 40, -4 + 2.0**-20, 1e6]])
    assert worst(name, dtype, x[:, None], np.arange(23)) <= 0.51


def test_slopes_at_the_zeros_of_binom():
    k = np.arange(6.0, 40)
    in_n = [float((-1) ** (j - 6) * mpmath.beta(6, j - 5)) for j in range(6, 40)]
    np.testing.assert_allclose(derivative(xspecial.binom)(5.0, k), in_n, 1e-15)
    np.testing.assert_allclose(derivative(xspecial.binom, 1, 1)(5.0, k), np.negative(in_n), 1e-15)
    assert derivative(xspecial.binom)(5.5, -2.0) == 0


def test_the_density_of_students_distribution_at_zero():
    df = np.array([1e-9, 0.5, 1, 2, 30, 1e9])
    with mpmath.workdps(40):
        peak = [float(1 / (mpmath.sqrt(n) * mpmath.beta(n / 2, 0.5))) for n in map(mpmath.mpf, df)]
    np.testing.assert_allclose(derivative(xspecial.stdtr, 1, 1)(df, 0.0), peak, 1e-15)
    assert not derivative(xspecial.stdtr)(np.inf, df).any()


def test_polygamma_overflows_beside_zero_with_its_sign():
    x = np.array([1e-310, -1e-310, 1e-104, -1e-104])
    assert_same_bits(xspecial.polygamma(2, x), np.array([-np.inf, np.inf, -np.inf, np.inf]))
    assert_same_bits(xspecial.trigamma(x[:2]), np.array([np.inf, np.inf]))


def test_the_critical_line():
    spec, n = BY_KERNEL["pow"], np.arange(2.0, 400) + 0j
    for t in (3000, 60_000):
        operands = [n, np.full_like(n, -0.5 - 1j * t)]
        assert errors(spec.oracle, operands, xspecial.pow(*operands)).max() <= 4
    assert worst("rgamma", complex, 0.5 + 1j * RNG.uniform(4000, 1e7, 200)) == 0


@pytest.mark.parametrize("name", ["sin", "cos", "tan"])
def test_large_angles_in_single_precision(name):
    quarters = np.round(2.0 ** RNG.uniform(14, 42, 2000))
    assert worst(name, "float32", quarters * (np.pi / 2) * RNG.choice([-1, 1], 2000)) <= 4


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("name", ["betainc", "betaincc"])
@pytest.mark.parametrize("shapes", [(1, 1), (1, 3.5), (1, 1e-9), (0.25, 1), (900, 1), (1, 1e9)])
def test_a_beta_distribution_that_is_a_power(shapes, name, dtype):
    assert worst(name, dtype, *shapes, LEVELS) <= 2


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("df", [1, 2])
def test_elementary_student_distributions(df, dtype):
    t = np.concatenate([RNG.normal(size=30), -1 / TAILS, TAILS])
    assert worst("stdtr", dtype, df, t) <= 4


def test_the_normal_limit_of_students_distribution():
    t = np.linspace(-38, 8, 47)
    with mpmath.workdps(40):
        expected = [float(mpmath.ncdf(x)) for x in t]
    np.testing.assert_allclose(xspecial.stdtr(np.inf, t), expected, 1e-15, 1e-323)


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("degrees", [(2, 2), (2, 7), (2, 0.1), (0.1, 2), (300, 2), (2, 1e9)])
def test_elementary_fisher_quantiles(degrees, dtype):
    assert worst("fdtri", dtype, *degrees, LEVELS) <= 8


@pytest.mark.parametrize("name", ["jv", "yv", "iv", "kv", "ive", "kve", "jve", "yve"])
@pytest.mark.parametrize("x", [0.0, 761.0, np.inf])
def test_a_whole_vector_at_a_bessel_functions_end_has_the_bits_of_a_mixed_one(name, x):
    function, orders = getattr(xspecial, name), np.resize([0, 1e-300, 0.5, 1, 2, 27.5], 96)
    mixed = function(orders.repeat(2), np.tile([x, 1.0], 96))
    assert_same_bits(function(orders, x), mixed[::2])


@pytest.mark.parametrize("name", ["jv", "iv", "kv", "hankel1"])
def test_the_signs_of_a_bessel_function_far_out_of_range(name):
    v, z = RNG.uniform(1e4, 1e5, 6), RNG.normal(size=6) + 1j * RNG.normal(size=6)
    assert errors(BY_KERNEL[name].oracle, [v, z], getattr(xspecial, name)(v, z)).max() == 0


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("name", ["gamma", "rgamma"])
def test_gamma_of_whole_numbers(name, dtype):
    assert worst(name, dtype, np.arange(1, 24)) <= 0.5


def test_a_polynomial_at_infinity_has_the_sign_of_its_leading_term():
    n, x = np.arange(4)[:, None], np.array([np.inf, -np.inf])
    rising = np.array([[1, 1], x, abs(x), x])
    assert_same_bits(xspecial.eval_hermite(n, x), rising)
    assert_same_bits(xspecial.eval_jacobi(n, -0.5, 3.0, x), rising)
    assert_same_bits(xspecial.eval_genlaguerre(n, 0.5, -x), rising)
    assert_same_bits(xspecial.eval_gegenbauer(n[1:], -0.25, x), -rising[1:])


@pytest.mark.parametrize("dtype", REAL)
def test_the_median_of_a_symmetric_beta_distribution_is_exact(dtype):
    a, half = np.array([1e-3, 0.5, 1, 2, 7.25, 300, 1e6], dtype), np.full(7, 0.5, dtype)
    for name in ("betainc", "betaincc", "betaincinv", "betainccinv"):
        assert_same_bits(getattr(xspecial, name)(a, a, half), half)
    assert xspecial.bdtr(1, 3, 0.5) == xspecial.bdtri(1, 3, 0.5) == 0.5


@pytest.mark.parametrize("slope", [False, True])
def test_complex_spherical_functions_have_limits_on_the_real_axis(slope):
    ends, inf = np.array([-np.inf, np.inf], complex), np.inf
    sign = -1 if slope else 1
    assert xspecial.spherical_jn(3, ends, slope).tolist() == [0, 0]
    assert xspecial.spherical_yn(3, ends, slope).tolist() == [0, 0]
    assert xspecial.spherical_in(3, ends, slope).tolist() == [-sign * inf, inf]
    assert xspecial.spherical_kn(3, ends, slope).tolist() == [-sign * inf, 0]


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("name", ["gammainc", "gammaincinv", "stdtr", "betainc", "betaincinv"])
def test_work_kept_from_other_parameters_is_not_used(name, dtype):
    function, count = getattr(xspecial, name), 1 + name.startswith("beta")
    shapes = np.repeat(RNG.choice([0.3, 0.7, 2.5, 40], (count, 12)), 64, axis=1).astype(dtype)
    shapes[:, ::97] = 0.9
    x = RNG.random(shapes.shape[1]).astype(dtype)
    one_at_a_time = np.array([function(*row) for row in zip(*shapes, x, strict=True)])
    assert_same_bits(function(*shapes, x), one_at_a_time)


@pytest.mark.parametrize("dtype", REAL)
@pytest.mark.parametrize("name", ["kv", "kve"])
def test_k_of_whole_and_half_orders(name, dtype):
    orders = np.array([0, 0.5, -0.5, 1, 1.5, 2, -7, 12.5, 64])
    x = np.concatenate([np.exp(RNG.uniform(-5, 6.6, 20)), [1e-30, 1e-4, 730, 1e30]])
    assert worst(name, dtype, orders[:, None], x) <= 4


@pytest.mark.parametrize("dtype", REAL)
def test_y_of_whole_orders_before_its_first_zero(dtype):
    orders = np.array([1, 2, -3, -8, 21, 64])[:, None]
    assert worst("yv", dtype, orders, abs(orders) * np.append(RNG.random(12), [1e-5, 1e-30])) <= 8


@pytest.mark.parametrize("dtype", REAL)
def test_a_few_whole_steps_down(dtype):
    x = np.concatenate([RNG.uniform(-25, 25, 20), [1e-20, 23, 40, 4 + 2.0**-20, 1e6]])
    assert worst("poch", dtype, x[:, None], -np.arange(23)) <= 0.51


def test_the_normal_limit_of_the_noncentral_quantile():
    with mpmath.workdps(60):
        expected = [
            float(mpmath.erfinv(2 * mpmath.mpf(p) - 1) * mpmath.sqrt(2) + 3) for p in LEVELS
        ]
    np.testing.assert_allclose(xspecial.nctdtrit(np.inf, 3, LEVELS), expected, 2e-15, 2e-15)


def test_permutations_of_nearly_all_of_a_huge_set_overflow():
    n = np.array([171, 1e9, 6.5e66, 1e300])
    assert np.isposinf(xspecial.perm(n, n)).all()


def test_the_bessel_ratio_at_the_largest_floats():
    x = np.array([4.5e307, 1.79e308])
    np.testing.assert_allclose(xspecial.iv_ratio(x, x), float(mpmath.sqrt(2) - 1), 1e-15)
    np.testing.assert_allclose(xspecial.iv_ratio(-x, 59.0), x / 29.5, 1e-15)


def test_a_tiny_degree_beside_a_pole_of_the_series():
    assert worst("eval_genlaguerre", "float64", np.array([1e-30, -1e-200]), -13.0, 17.0) <= 4
    assert np.isnan(xspecial.eval_genlaguerre(1e-300, -13.0, 17.0))


def test_the_noncentral_t_with_subnormal_degrees_of_freedom():
    assert worst("nctdtr", "float64", np.array([1e-310, 5e-323]), 1e3, 1e3) <= 64
