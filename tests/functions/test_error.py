"""What the specs of the error functions leave out: tails of derivatives, and wofz of real input."""

import mpmath
import numpy as np
import pytest

import xspecial
from xspecial import derivative

from ..backends import BACKENDS
from ..oracle import errors, exact
from ..specs import BY_KERNEL
from ..specs.error import erfcinv, inverse_slope, wofz
from ..support import HALVES, assert_same_bits

X = np.array([0.0, -0.0, 1e-3, -0.7, 2.5, 9.0, -1e4, np.inf, np.nan])


def test_slopes_in_the_tails():
    assert derivative(xspecial.log_ndtr)(np.float32(-1e4)) == 1e4
    assert derivative(xspecial.log_ndtr, 2)(np.float32(-1e4)) == -1
    assert derivative(xspecial.erfcx)(1e8) == pytest.approx(-5.641895835477562e-17, 1e-15, 0)
    assert derivative(xspecial.wofz)(1e8) == pytest.approx(-5.641895835477564e-17j, 1e-15, 0)


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("erf", [0.3, -20.0, 2 + 3j]),
        ("erfcx", [0.3, -5.0, 1e5, 1e4 + 3e4j]),
        ("ndtr", [-30.0, 1.5]),
        ("log_ndtr", [-1e5, -40.0, -0.5, 2.5, 30.0]),
        ("ndtri_exp", [-30.0, -0.8, -0.5, -1e-9]),
    ],
)
def test_the_fourth_derivative_is_the_last(name, points):
    spec = BY_KERNEL[name]
    for x in points:
        with mpmath.workdps(300 if x in (-20, 30) else 60):
            expected = [*map(complex, mpmath.diffs(spec.mpmath, x, 4))]
        got = [derivative(spec.function, order)(x) for order in range(1, 5)]
        np.testing.assert_allclose(got, expected[1:], 2e-14, err_msg=str(x))
    with pytest.raises(NotImplementedError, match=f"{name}: there is no derivative of order 5"):
        derivative(spec.function, 5)(0.5)


def test_the_curvature_of_a_far_quantile():
    q = np.geomspace(1e-150, 0.9, 200)
    found = errors(
        lambda t: 2 * erfcinv(t) * inverse_slope(erfcinv(t)) ** 2,
        [q],
        derivative(xspecial.erfcinv, 2)(q),
    )
    assert found.max() <= 16


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_no_derivative_is_nan_at_the_ends_of_a_domain(dtype, order):
    huge, tiny = np.finfo(dtype).max, np.finfo(dtype).smallest_subnormal
    whole = [-np.inf, -huge, -50, 0, 50, huge, np.inf]
    ends = dict.fromkeys(("erf", "erfc", "erfcx", "ndtr", "log_ndtr"), whole) | {
        "erfinv": [-1, 0, 1],
        "erfcinv": [0, tiny, 1, 2],
        "ndtri": [0, tiny, 0.5, 1],
        "ndtri_exp": [-np.inf, -huge, -tiny, 0],
    }
    for name, x in ends.items():
        found = derivative(getattr(xspecial, name), order)(np.array(x, dtype))
        assert not np.isnan(found).any(), name


def test_erf_is_never_above_one():
    first, last = np.float32([3, 4.5]).view(np.int32)
    assert xspecial.erf(np.arange(first, last, dtype=np.int32).view(np.float32)).max() == 1


def test_voigts_profile_is_accurate_beside_the_real_axis():
    x, y = np.meshgrid([0.5, 3, 5, 7, 12, 25], [0, 1e-200, 1e-20, 1e-9, 9e-7, 2e-6, 1e-3])
    z = (x + 1j * y).ravel()
    expected = [float(exact(lambda t: wofz(t).real, point).real) for point in z.tolist()]
    np.testing.assert_allclose(xspecial.wofz(z).real, expected, 1e-8)


@pytest.mark.parametrize("backend", BACKENDS, ids=str)
@pytest.mark.parametrize(("real", "kind"), [("float32", "complex64"), ("float64", "complex128")])
def test_wofz_promotes_real_input(backend, real, kind):
    x = X.astype(real)
    assert_same_bits(backend.unwrap(xspecial.wofz(backend.wrap(x))), xspecial.wofz(x.astype(kind)))
    if backend.compile is not None:
        compiled = backend.compile(xspecial.wofz)(backend.wrap(x))
        assert_same_bits(backend.unwrap(compiled), xspecial.wofz(x))


def test_wofz_of_halves_integers_and_scalars():
    for dtype in HALVES:
        assert_same_bits(xspecial.wofz(np.array([1.5], dtype)), xspecial.wofz(np.complex64([1.5])))
    assert_same_bits([xspecial.wofz(2), xspecial.wofz(2.0)], xspecial.wofz([2 + 0j, 2]))
    assert_same_bits(xspecial.wofz(X, out=np.empty(X.shape, complex)), xspecial.wofz(X))
    with pytest.raises(TypeError, match="cannot hold the complex128 result"):
        xspecial.wofz(X, out=X.copy())


def test_derivatives_of_wofz_in_a_real_argument():
    x = X[2:7]
    for order in (1, 2, 3):
        slope = derivative(xspecial.wofz, order)
        assert_same_bits(slope(x), slope(x + 0j))
    g = np.full(x.shape, 0.3 - 0.8j)
    expected = (derivative(xspecial.wofz)(x).conj() * g).real
    np.testing.assert_allclose(xspecial.vjp(xspecial.wofz, x)[1](g)[0], expected, 1e-15, 1e-16)


@pytest.mark.parametrize("backend", [b for b in BACKENDS if "derivatives" not in b.lacks], ids=str)
def test_the_imaginary_part_of_wofz_has_derivatives_on_every_backend(backend):
    x = X[2:7]

    def dawson(t):
        return xspecial.imag(xspecial.wofz(t))

    for order in (1, 2):
        dawson = backend.slope(dawson, 0)
        expected = derivative(xspecial.wofz, order)(x + 0j).imag
        np.testing.assert_allclose(backend.unwrap(dawson(backend.wrap(x))), expected, 1e-15)


@pytest.mark.parametrize("x", [-30.0, -2.5, -1e-3, 0.0, 0.7, 9.0])
@pytest.mark.parametrize("name", ["ndtr", "log_ndtr"])
def test_a_complex_step_gives_the_slope(name, x):
    f, step = getattr(xspecial, name), 2.0**-200
    stepped = f(complex(x, step))
    assert stepped.real == pytest.approx(f(x), rel=2e-15, abs=0)
    assert stepped.imag / step == pytest.approx(derivative(f)(x), rel=4e-15, abs=0)


def test_the_curvature_of_log_ndtr_along_the_imaginary_axis():
    spec, operands = BY_KERNEL["log_ndtr_partial"], [np.full(40, 2), np.linspace(2j, 13j, 40)]
    assert errors(spec.oracle, operands, spec.function(*operands)).max() <= 64


def test_the_slope_of_a_narrow_line_in_gamma():
    row = 4.041823639143391, 1.961589579488485, 2.182498135533978e-07
    slope = derivative(xspecial.voigt_profile, argnum=2)(*row)
    assert slope == pytest.approx(0.023456052476995448, rel=16 * 2.0**-52, abs=0)
