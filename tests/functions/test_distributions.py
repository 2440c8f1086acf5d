"""What the distribution functions do at their ends, and their derivatives of higher order."""

from math import inf, nan

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import xspecial as xs
from xspecial import derivative

from ..oracle import errors
from ..specs import (
    BY_KERNEL,
    incomplete_beta_distributions,
    incomplete_gamma_distributions,
    noncentral,
)
from ..specs.incomplete_gamma_distributions import CHI_SQUARED
from ..specs.laws import replaced


def partial(name, *positions):
    f = getattr(xs, name)
    for position in positions:
        f = derivative(f, argnum=position)
    return f


@pytest.mark.parametrize(
    ("name", "positions", "row", "limit"),
    [
        ("pdtr", (1,), (0.0, 0.0), -1),
        ("pdtr", (1, 1), (1.0, 0.0), -1),
        ("pdtr", (0,), (2.5, 1.0), 0),
        ("pdtri", (0,), (2.5, 0.5), 0),
        ("chdtr", (1,), (2.0, 0.0), 0.5),
        ("chdtr", (1,), (1.0, 0.0), inf),
        ("chdtrc", (0,), (3.0, inf), 0),
        ("chdtri", (1,), (2.0, 1.0), -2),
        ("gdtr", (2,), (3.0, 1.0, 0.0), 3),
        ("gdtr", (0,), (0.0, 1.0, 3.0), 3),
        ("gdtr", (0,), (3.0, 0.5, 0.0), 0),
        ("gdtr", (0, 2), (3.0, 1.0, 0.0), 1),
        ("gdtr", (2,), (-1.0, 1.0, 0.0), nan),
        ("gdtrix", (2,), (4.0, 1.0, 0.0), 0.25),
        ("bdtr", (2,), (0.0, 5.0, 0.0), -5),
        ("bdtr", (2,), (4.0, 5.0, 1.0), -5),
        ("bdtr", (2,), (5.0, 5.0, 0.5), 0),
        ("bdtr", (0,), (2.0, 5.0, 0.5), 0),
        ("bdtr", (1,), (6.0, 5.0, 0.5), nan),
        ("bdtri", (2,), (0.0, 4.0, 1.0), -0.25),
        ("nbdtr", (2,), (3.0, 1.0, 0.0), 4),
        ("betainccinv", (2,), (1.0, 4.0, 1.0), -0.25),
        ("fdtr", (2,), (2.0, 5.0, 0.0), 1),
        ("fdtr", (2,), (1.0, 5.0, 0.0), inf),
        ("fdtr", (2,), (2.125, 5.0, 0.0), 0),
        ("fdtr", (2, 2), (2.0, 4.0, 0.0), -1.5),
        ("fdtr", (0,), (2.0, 5.0, 0.0), 0),
        ("fdtr", (2,), (2.0, 5.0, inf), 0),
        ("fdtri", (2,), (2.0, 5.0, 0.0), 1),
        ("fdtri", (2,), (2.0, 5.0, 1.0), inf),
        ("log_betainc", (2,), (2.0, 3.0, 0.0), inf),
        ("log_betainc", (0,), (2.0, 3.0, 0.0), -inf),
        ("log_betainc", (1,), (1.0, 4.0, 0.0), 0.25),
        ("log_betainc", (2,), (3.0, 1.0, 1.0), 3),
        ("log_betainc", (2, 2), (3.0, 1.0, 1.0), -3),
        ("log_betaincc", (2,), (1.0, 3.0, 0.0), -3),
        ("log_betaincc", (1,), (2.0, 3.0, 1.0), -inf),
        ("log_stdtr", (1,), (4.0, 0.0), 0.75),
        ("log_stdtr", (1,), (4.0, -inf), 0),
        ("log_stdtr", (1,), (inf, -1e100), 1e100),
        ("log_stdtr", (0,), (4.0, -inf), -inf),
        ("chndtr", (0,), (0.0, 2.0, 0.0), 0.5),
        ("chndtr", (0,), (0.0, 2.0, 2.0), 0.5 / np.e),
        ("chndtr", (0, 0), (0.0, 2.0, 4.0), 0.25 / np.e**2),
        ("chndtr", (0,), (0.0, 1.0, 1e9), inf),
        ("chndtr", (0,), (0.0, 3.0, 2.0), 0),
        ("chndtr", (1,), (0.0, 1.0, 2.0), 0),
        ("chndtr", (2,), (2.0, 2.0, 0.0), -0.5 / np.e),
        ("chndtr", (2,), (inf, 2.0, 1.0), 0),
        ("chndtrix", (0,), (0.0, 2.0, 0.0), 2),
        ("chndtrix", (2,), (0.0, 2.0, 1.0), 0),
        ("ncfdtr", (3,), (2.0, 5.0, 2.0, 0.0), 1 / np.e),
        ("nctdtr", (2,), (4.0, 0.0, 0.0), 0.375),
        ("nctdtr", (1,), (4.0, 0.0, 0.0), -((2 * np.pi) ** -0.5)),
        ("nctdtr", (2,), (inf, 1e300, 1e300), (2 * np.pi) ** -0.5),
        ("nctdtr", (0,), (4.0, 1.0, 0.0), 0),
        ("nctdtr", (2,), (4.0, 1.0, -inf), 0),
        ("nctdtrit", (2,), (4.0, 0.0, 0.5), 1 / 0.375),
        ("nctdtrit", (2,), (4.0, 0.0, 1.0), inf),
        ("pdtrik", (0,), (0.125, 1.0), 0),
        ("btdtria", (0,), (1.0, 2.0, 0.5), nan),
    ],
)
def test_a_derivative_at_an_end_is_its_limit(name, positions, row, limit):
    assert_allclose(partial(name, *positions)(*row), limit, 1e-14)


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("gammaincinv", 1),
        ("betainccinv", 2),
        ("stdtrit", 1),
        ("gdtria", 0),
        ("chndtrix", 0),
        ("nctdtrit", 2),
    ],
)
def test_a_quantile_has_any_derivative_in_its_level(name, position):
    spec, order = BY_KERNEL[name], 4
    row = spec.smooth_at[0]
    with mpmath.workdps(20):
        expected = mpmath.diff(
            lambda p: spec.mpmath(*replaced(row, position, p)), row[position], order
        )
    assert derivative(spec.function, order, position)(*row) == pytest.approx(
        float(expected.real), 1e-12
    )


def test_a_derivative_that_does_not_exist_is_named():
    with pytest.raises(NotImplementedError, match=r"chndtrix: .* 1 in `p` and 1 in `df`"):
        partial("chndtrix", 0, 1)(0.5, 2.0, 1.0)
    with pytest.raises(NotImplementedError, match=r"pdtrik: .* 2 in `p`"):
        partial("pdtrik", 0, 0)(0.5, 2.0)


@pytest.mark.parametrize(
    ("function", "law", "row"),
    [
        (lambda df, x: xs.chndtr(x, df, 0), CHI_SQUARED, (3.5, [1e-200, 2, 90])),
        (
            lambda n, d, f: xs.ncfdtr(n, d, 0, f),
            incomplete_beta_distributions.FISHER,
            (3.5, 7, [1e-100, 2, 90]),
        ),
        (
            lambda df, t: xs.nctdtr(df, 0, t),
            incomplete_beta_distributions.STUDENT,
            ([0.01, 3.5, 3.5, 900], [-2, -1e80, 1, -50]),
        ),
        (
            lambda df, t: xs.nctdtr(inf, 0, t),
            incomplete_beta_distributions.STUDENT,
            (1e40, [-37, 0.5]),
        ),
    ],
)
def test_no_noncentrality_gives_the_central_distribution(function, law, row):
    row = np.broadcast_arrays(*(np.asarray(x, float) for x in row))
    assert errors(lambda *x: law.tail(False, [0] * len(x), x), row, function(*row)).max() <= 32


@pytest.mark.parametrize(
    ("name", "law", "row"),
    [
        ("pdtr", incomplete_gamma_distributions.POISSON, (2.0**53, 2.0**53 + 3e9)),
        ("gdtr", incomplete_gamma_distributions.GAMMA, (1e-200, 0.01, 1e-200)),
        ("bdtr", incomplete_beta_distributions.BINOMIAL, (2.0**59 - 2.0**33, 2.0**60, 0.5)),
        ("nctdtr", noncentral.STUDENT, (3.0, 1e300, 2e300)),
        ("chndtr", noncentral.CHI_SQUARED, (1e40, 1e20, 1e40)),
    ],
)
def test_no_sum_or_product_of_operands_is_rounded(name, law, row):
    row = [np.array([x]) for x in row]
    assert (
        errors(lambda *x: law.tail(False, [0] * len(x), x), row, getattr(xs, name)(*row)).max()
        <= 32
    )


def test_a_root_beyond_the_largest_float_is_infinite():
    assert xs.btdtrib(7e167, 0.99, 6e-283) == xs.gdtrib(1e200, 0.5, 1e200) == inf
    assert xs.ncfdtri(2, 1e-4, 4, 0.3) == -xs.nctdtrit(1e-4, 0.5, 0.01) == inf


@pytest.mark.parametrize("degrees", [5e-324, 1.5e-323, 1e-310])
@pytest.mark.parametrize("order", [1, 2])
def test_chdtrs_derivatives_in_subnormal_degrees_of_freedom(order, degrees):
    with mpmath.workdps(40):
        limit = mpmath.diff(
            lambda v: -mpmath.expint(1 - v / 2, 0.25) / 2**v * mpmath.rgamma(v / 2), 0, order
        )
    assert derivative(xs.chdtr, order)(degrees, 0.5) == pytest.approx(float(limit), rel=1e-14)


def test_slopes_of_a_quantile_far_beyond_the_floats_have_no_wrong_sign():
    row = 1e-300, 0.03, 1e86, 5e-324
    in_dfn, _, in_nc, in_p = (derivative(xs.ncfdtri, argnum=k)(*row) for k in range(4))
    assert in_p == np.inf
    assert np.isnan(in_dfn) or in_dfn == -np.inf
    assert np.isnan(in_nc) or in_nc == np.inf
