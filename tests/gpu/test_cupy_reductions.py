"""The reductions on CuPy arrays."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import xspecial


def test_terms_go_through_the_device(cupy):
    """With no axes, since the mock runs threads in turn and CuPy's sums need them together."""
    a, b = np.array([1000.0, -40.0, 3.0]), np.array([2.0, -1.0, 0.0])
    options = {"axis": (), "return_sign": True}
    got = xspecial.logsumexp(cupy.asarray(a), b=cupy.asarray(b), **options)
    assert all(isinstance(y, cupy.ndarray) for y in got)
    assert_allclose([y.get() for y in got], xspecial.logsumexp(a, b=b, **options), 1e-15)


@pytest.mark.parametrize("dtype", [float, complex])
@pytest.mark.parametrize("name", ["logsumexp", "softmax", "log_softmax", "logcumsumexp"])
def test_values_and_gradients_are_the_cpus(name, dtype, cupy, driver):
    if driver:
        pytest.skip("the mock cannot run CuPy's reductions")
    f, rng = getattr(xspecial, name), np.random.default_rng(0)
    x = rng.normal(size=(30, 101)) + (0.3j * rng.normal(size=101) if dtype is complex else 0)
    for axis in (None, 0, 1):
        y, pullback = xspecial.vjp(f, x, axis=axis)
        on_device, device_pullback = xspecial.vjp(f, cupy.asarray(x), axis=axis)
        g = np.asarray(rng.normal(size=y.shape))
        assert_allclose(on_device.get(), y, 1e-13, 1e-14)
        assert_allclose(device_pullback(cupy.asarray(g))[0].get(), pullback(g)[0], 1e-11, 1e-12)
