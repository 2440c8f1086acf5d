"""The kernels that make tables, which have no spec for test_source.py to find."""

import pytest

import xspecial

from ..functions.test_harmonics import X, call
from ..support import assert_same_bits


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        ("assoc_legendre_p", "float32"),
        ("legendre_p_all", "float64"),
        ("assoc_legendre_p_all", "complex64"),
        ("sph_harm_y_all", "float32"),
    ],
)
def test_a_table_is_one_launch_with_the_bits_of_the_cpu(name, dtype, cupy, driver):
    x = (3 * X - 1).astype(dtype)
    for diff_n in (2, 0)[: 1 + name.endswith("_all")]:
        if driver:
            driver.forget_calls()
        results = call(name, cupy.asarray(x), wrap=cupy.asarray, diff_n=diff_n)
        assert not driver or len(driver.launches) == 1
        for got, expected in zip(results, call(name, x, diff_n=diff_n), strict=True):
            assert_same_bits(got.get(), expected)


def test_the_derivative_of_a_table(cupy):
    slope = xspecial.derivative(lambda t: xspecial.sph_harm_y_all(3, 3, t, 0.5))
    assert_same_bits(slope(cupy.asarray(X)).get(), slope(X))
