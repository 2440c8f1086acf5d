"""What the specs of the algebraic and logical functions cannot say."""

import dask.array
import numpy as np
import pandas as pd
import pytest

import xspecial
from xspecial import ufuncs

from ..backends import BACKENDS
from ..support import HALVES, assert_same_bits

every_backend = pytest.mark.parametrize("backend", BACKENDS, ids=str)
Z = np.complex64([3 + 4j, -5 + 12j])


def test_a_real_result_of_complex_operands():
    sizes = np.float32([5, 13])
    assert_same_bits(xspecial.abs(Z, out=np.empty(2)), sizes.astype(float))
    assert_same_bits(xspecial.abs(Z, out=np.empty_like(Z)), sizes + 0j)
    assert_same_bits(ufuncs.abs(Z, dtype="f"), sizes)
    assert_same_bits(ufuncs.abs(Z, dtype="d"), sizes.astype(float))
    assert_same_bits(ufuncs.logical_not(Z, dtype=bool), [False, False])
    assert xspecial.imag(dask.array.from_array(Z)).dtype == np.float32
    with pytest.raises(TypeError, match="cannot hold the float32 result"):
        xspecial.abs(Z, out=np.empty(2, np.float16))


@pytest.mark.parametrize("function", [xspecial.abs, xspecial.imag, ufuncs.abs])
def test_a_real_result_may_overwrite_its_operand(function):
    for place in (lambda z: z.real, lambda z: z.imag, lambda z: z.view(float)[z.size :]):
        z = np.arange(3000) * (3 + 4j)
        expected = function(z)
        assert_same_bits(function(z, out=place(z)), expected)


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_exact_identities(dtype):
    z, w = np.random.default_rng(0).normal(size=(2, 2000)).view(complex).astype(dtype)
    assert_same_bits(xspecial.multiply(z, w), xspecial.multiply(w, z))
    assert not xspecial.multiply(z, z.conj()).imag.any()
    assert (xspecial.divide(z, z) == 1).all()
    a, b = np.round(500 * z), np.round(500 * w) + 0.5
    assert (abs(xspecial.divide(a * b, b) - a) <= 1e-9).all()


@every_backend
def test_a_python_scalar_keeps_its_truth(backend):
    for x, scalar in ((np.uint8([0, 1]), 256), (np.float32([0, 1]), 1e-60), (Z * [0, 1], 2**70)):
        both = xspecial.logical_and(backend.wrap(x), scalar)
        assert backend.unwrap(both).tolist() == [False, True]


@every_backend
def test_tolerances_never_widen(backend):
    x = backend.wrap(np.float32([0.1, 0.2]))
    for zero in (0, 0.0, np.float64(0), backend.wrap(np.zeros(2))):
        assert backend.unwrap(xspecial.isclose(x, 0.1, zero, zero)).tolist() == [True, False]
    with pytest.raises(TypeError, match="`atol` must be real"):
        xspecial.isclose(x, x, atol=1j)


@pytest.mark.parametrize("dtype", HALVES, ids=str)
def test_a_scalar_tolerance_is_not_rounded_to_16_bits(dtype):
    x = np.array([0.5], dtype)
    assert not xspecial.isclose(x, 1, rtol=0, atol=0.49999)


def test_isclose_has_numpys_defaults_and_asymmetry():
    x = np.array([0, 0.9e-8, 1.1e-8, 1, 1 + 0.9e-5, 1 + 1.1e-5j, 2, np.inf, np.nan])
    for a in (x, x.real, np.arange(4), np.array([True, False])):
        for options in ({}, {"rtol": 0.6}, {"atol": 1.5}, {"equal_nan": True}):
            expected = np.isclose(a[:, None], a, **options)
            assert_same_bits(xspecial.isclose(a[:, None], a, **options), expected)


def test_no_tolerance_sees_a_subnormal_beside_a_huge_part():
    assert not xspecial.isclose(1.7e308 + 5e-324j, 1.7e308, 0, 0)


@every_backend
def test_allclose_is_a_0d_bool(backend):
    x = np.array([1j, np.nan])
    wrapped = backend.wrap(x)
    for equal_nan in (False, True):
        result = xspecial.allclose(wrapped, backend.wrap(x + 1e-9), equal_nan=equal_nan)
        numpys = backend.name in ("NumPy", "Masked arrays", "pandas")
        assert type(result) is (np.bool_ if numpys else type(wrapped))
        assert_same_bits(backend.unwrap(result), equal_nan)
    if backend.compile:
        assert backend.compile(lambda a: xspecial.allclose(a, a, equal_nan=True))(wrapped)


def test_a_missing_value_is_not_close():
    column = pd.Series([1.0, None], dtype="Float64")
    for x in (column, column.to_frame(), column.array, pd.Index(column)):
        assert not xspecial.allclose(x, 1.0)
        assert xspecial.allclose(x[:1], 1.0)


def test_allclose_of_tables_scalars_and_nothing():
    assert xspecial.allclose(pd.DataFrame({"a": [1, 1], "b": [1, 2.0]}), 1) is np.False_
    assert xspecial.allclose(1, 1 + 1e-9j) is np.True_
    assert xspecial.allclose([], []) is np.True_


@pytest.mark.parametrize(("dtype", "last"), [(np.float32, 256), (np.float64, 208_063)])
def test_the_cube_root_of_every_cube_is_exact(dtype, last):
    roots = np.arange(-last, last + 1).astype(dtype)
    assert (xspecial.cbrt(roots * roots * roots) == roots).all()
