"""What the specs of the hypergeometric functions cannot say."""

from dataclasses import replace

import mpmath
import numpy as np
import pytest
from flint import ctx

from xspecial import derivative, hyp0f1, hyp1f1, hyp2f1, hyperu, log_hyp1f1

from ..oracle import errors
from ..specs import BY_KERNEL
from ..specs.hypergeometric import BOUND
from ..specs.hypergeometric_oracles import log_derivative
from ..support import assert_same_bits


def error_at(spec, *row):
    operands = [np.array([x]) for x in row]
    return errors(spec.oracle, operands, spec.function(*operands)).item()


@pytest.mark.parametrize("name", ["hyp0f1", "hyp1f1", "hyp2f1", "hyperu", "log_hyp1f1"])
def test_beyond_100_a_result_is_accurate_or_nan(name):
    spec, rng = BY_KERNEL[name], np.random.default_rng(0)
    parameters = rng.uniform(-600, 600, (len(spec.parameters) - 1, 30))
    z = rng.uniform(-3, 0.9, 30) if name == "hyp2f1" else rng.uniform(0, 900, 30)
    operands = [*(abs(parameters) if name == "log_hyp1f1" else parameters), z]
    results = spec.function(*operands)
    answered = ~np.isnan(results)
    assert answered.mean() > 0.7
    assert errors(spec.oracle, [x[answered] for x in operands], results[answered]).max() <= BOUND


@pytest.mark.parametrize("name", ["hyp0f1", "hyp1f1", "hyp2f1", "hyperu"])
def test_a_retry_does_not_depend_on_the_lanes_beside_it(name):
    spec = BY_KERNEL[name]
    for region in spec.regions:
        if "integer" in region.name:
            operands = replace(region, share=1).sample(region.dtypes[1], 1000)
            shuffle = np.random.default_rng(0).permutation(1000)
            shuffled = spec.function(*(x[shuffle] for x in operands))
            assert_same_bits(shuffled, spec.function(*operands)[shuffle])


def test_paired_series_that_cancel_in_single_precision():
    row = np.float32([-9.42857837677002, 3.999974250793457, 18.670162200927734])
    assert error_at(BY_KERNEL["hyperu"], *row) <= 1


def test_a_hopeless_input_is_nan():
    assert np.isnan(hyp2f1(-1e12, 1e12, 0.5, 0.3))
    assert np.isnan(hyp1f1(-1e300, 0.5, 1e300))
    assert np.isnan(hyperu(-1e9 + 0.25, 0.5, 3.0))
    assert np.isnan(hyp0f1(1e15, -1e30))


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("hyp0f1", (1e10, 1e5)),
        ("hyp1f1", (1.0, 1e18, -3.0)),
        ("hyp1f1", (-1e12 - 0.5, 2.5, 1e-11)),
        ("hyp2f1", (1e5, 2e5, 3e5, 1e-4)),
        ("log_hyp1f1", (0.5, 500.0, 1e15)),
        ("log_hyp1f1", (5000.0, 2e4, 1e4)),
    ],
)
def test_large_parameters_with_a_short_series_are_answered(name, row):
    assert error_at(BY_KERNEL[name], *row) <= BOUND


@pytest.mark.parametrize(
    ("name", "row"),
    [
        # The terms of two series cancel by 900 bits.
        ("hyperu", (42.0, -2.685340908425033e-256, 1.0602422873977184)),
        # Nearly a polynomial, which another solution outgrows by 2^50 along the steps.
        ("hyperu", (-1.9999999999997309, 6.000000000000178, 0.0014599997465793472)),
        # The terms fall far below the sum, and come back beside the pole.
        ("hyp2f1", (1.0, 1.0, -99.5, 0.85)),
        ("hyp2f1", (1.0, 1.0, -1200.5, 0.6)),
        ("hyp1f1", (1e-300, 1.5, 720.0)),
        # The doubles nearest to zeros.
        ("hyp0f1", (1.5, -(np.pi**2) / 4)),
        ("hyp1f1", (-2.0, 1.0, 2 - 2**0.5)),
        ("hyp1f1", (22.000000000000004, 29.047765812320506, 2.6927079487162155e78)),
    ],
)
def test_inputs_that_fool_a_plain_sum(name, row):
    assert error_at(BY_KERNEL[name], *row) <= 4


def test_a_slope_beside_a_double_zero_of_the_larger_term():
    """A difference with an ordinary step would see that term, which is 10^50 times larger."""
    with mpmath.workprec(800):
        slope = mpmath.diff(lambda c: mpmath.hyp2f1(-50.5, -50.5, c, 0.9), -50.5)
    got = derivative(hyp2f1, 1, 2)(-50.5, -50.5, -50.5, 0.9)
    assert got == pytest.approx(float(slope), rel=1e-15, abs=0)


def test_an_overflowing_slope_has_its_sign():
    in_c = BY_KERNEL["hyp1f1"].slope_specs()[1]
    assert error_at(in_c, -73.99999999999999, -58.02744590954789, 6.667308642349204e236) == 0


@pytest.mark.parametrize("parameters", [(1.0, 1.0, 2.0), (0.3, 1.6, 2.2), (30.5, -20.25, -60.75)])
def test_a_zero_chooses_the_side_of_the_cut(parameters):
    above = np.array([1.001, 1.5, 2, 3, 1e9]) + 0j
    values = hyp2f1(*parameters, above)
    np.testing.assert_allclose(values, hyp2f1(*parameters, above + 1e-40j), 1e-15)
    np.testing.assert_allclose(hyp2f1(*parameters, above.conj()), values.conj(), 1e-15)
    assert values[1].imag != 0


def test_they_are_real_on_the_real_axis():
    x = np.array([-1e6, -300, -0.5, 0.97])
    for z in (x + 0j, (x + 0j).conj()):
        for values in (hyp0f1(2.25, z), hyp1f1(0.3, 1.7, z), hyp2f1(0.3, 1.6, 2.2, z)):
            assert_same_bits(values.imag, z.imag)


def test_derivatives_of_a_polynomial_run_out():
    assert derivative(hyp2f1, 2, 3)(-2.0, 3.0, -2.0, 5.0) == 12
    assert derivative(hyp2f1, 3, 3)(-2.0, 3.0, -2.0, 5.0) == 0
    assert derivative(hyp1f1, 9, 2)(-3.0, 1.5, 5.0) == 0
    assert derivative(hyperu, 2, 2)(-1.0, 1.5, 0.0) == 0


def test_slopes_at_the_ends():
    assert derivative(hyp1f1, 1, 2)(3.0, 2.0, 0.0) == 1.5
    assert derivative(hyp1f1, 1, 0)(3.0, 2.0, 0.0) == 0
    assert derivative(hyp2f1, 1, 2)(1.0, 1.0, 3.0, 1.0) == -1  # of (c - 1) / (c - 2)
    assert derivative(hyp2f1, 1, 3)(1.0, 1.0, 3.0, 1.0) == np.inf
    assert np.isnan(derivative(hyp2f1, 1, 0)(1.0, 1.0, 2.0, 3.0))
    assert derivative(log_hyp1f1, 1, 2)(1.0, 4.0, 0.0) == 0.25
    assert derivative(log_hyp1f1, 1, 2)(1.0, 4.0, 1e300) == 1


@pytest.mark.parametrize(
    ("orders", "operands"),
    [
        ((0, 1, 0), (1.1773460568607547e-284, 5.0, 9.55360041237406e249)),
        ((0, 0, 8), (96.64184739144895, 94.71858210142923, 3.2157536052353603e-06)),
    ],
)
def test_derivatives_of_the_logarithm_whose_terms_underflow_or_cancel(orders, operands):
    slope = derivative(log_hyp1f1, max(orders), orders.index(max(orders)))
    with ctx.workprec(4000):
        expected = float(log_derivative(orders, *operands))
    assert slope(*operands) == pytest.approx(expected, rel=1e-13, abs=0)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("row", [(82285.625, 7.65625, -48.75), (-85910, 13.375, 36.5)])
def test_over_a_thousand_oscillations_of_a_large_a(row, dtype):
    assert error_at(BY_KERNEL["hyp1f1"], *np.array(row, dtype)) <= BOUND


def test_a_slope_of_the_logarithm_overflows_where_the_function_is_an_exponential():
    assert derivative(log_hyp1f1, 1, 0)(1.0, 1.0, -5e68) == -np.inf
    assert derivative(log_hyp1f1, 1, 1)(1.0, 1.0, -1e13) == np.inf


def test_the_variance_of_a_sharply_tilted_beta_distribution():
    """For a = 1 and b = 2 it is 1 / x^2 - 1 / (4 sinh(x / 2)^2)."""
    x = np.array([-1e150, -1e5, 1e3, 1e20])
    np.testing.assert_allclose(derivative(log_hyp1f1, 2, 2)(1.0, 2.0, x), x**-2, 1e-15)


def test_a_second_derivative_in_the_parameters_is_refused():
    with pytest.raises(NotImplementedError, match=r"hyp1f1: there is no derivative of order 2 in"):
        derivative(hyp1f1, 2)(1.5, 2.5, 1.0)


def test_a_complex_parameter_is_refused():
    with pytest.raises(TypeError, match="`b`"):
        hyp2f1(1.0, 1j, 2.0, 0.5)
