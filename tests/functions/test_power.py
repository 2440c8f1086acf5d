"""pow, copysign, equal and not_equal across dtypes and scalars, where other libraries go wrong."""

import itertools
from fractions import Fraction

import array_api_strict as strict
import numpy as np
import pandas as pd
import pytest

import xspecial
from xspecial import copysign, equal, not_equal, pow, result_type, ufuncs

from ..specs.spec import COMPLEX, INTEGERS, REAL
from ..support import HALVES, assert_same_bits

# Each value is (dtype, text); the dtype "python" is a bare scalar.
CASES = [
    (pow, ("complex128", "(0.0+0.0j)"), ("complex128", "(1.0-1.0j)"), ("complex128", "(0.0+0.0j)")),
    (pow, ("complex64", "(0.0+0.0j)"), ("complex64", "(2.5+0.0j)"), ("complex64", "(0.0+0.0j)")),
    (pow, ("complex128", "(-1.0+0.0j)"), ("python", "2"), ("complex128", "(1.0+0.0j)")),
    (
        pow,
        ("complex64", "(0.0-501.0j)"),
        ("complex64", "(2.0+0.0j)"),
        ("complex64", "(-251001.0+0.0j)"),
    ),
    (pow, ("complex128", "(0.0+1.0j)"), ("python", "1000"), ("complex128", "(1.0+0.0j)")),
    (
        pow,
        ("complex128", "(3.0970525512789054e+24+4.725189085613696e+25j)"),
        ("python", "-12"),
        ("complex128", "(5.562684646268003e-309+5.562684646268e-309j)"),
    ),
    (
        pow,
        ("complex64", "(3.000000104103097e+19+9.999999980506448e+18j)"),
        ("python", "-2"),
        ("complex64", "(7.999998919845737e-40-5.999995686638142e-40j)"),
    ),
    (pow, ("float64", "1e+155"), ("python", "-2"), ("float64", "1e-310")),
    (pow, ("int64", "-47"), ("int64", "66"), ("int64", "-3898719529840714591")),
    (pow, ("int64", "0"), ("int64", "64"), ("int64", "0")),
    (pow, ("int64", "2"), ("int64", "65"), ("int64", "0")),
    (pow, ("float32", "2.0"), ("float32", "13.0"), ("float32", "8192.0")),
    (pow, ("float32", "13.0"), ("float32", "2.0"), ("float32", "169.0")),
    (pow, ("int32", "100000"), ("int64", "2"), ("int64", "10000000000")),
    (
        pow,
        ("float32", "1.0000000150474662e+30"),
        ("float64", "2.0"),
        ("float64", "1.0000000300949327e+60"),
    ),
    (copysign, ("float16", "1.0"), ("float16", "-nan"), ("float16", "-1.0")),
    (copysign, ("float32", "1.0"), ("float32", "-nan"), ("float32", "-1.0")),
    (copysign, ("float64", "nan"), ("float64", "-0.0"), ("float64", "-nan")),
    (equal, ("float32", "inf"), ("float32", "inf"), ("bool", "True")),
    (not_equal, ("float64", "nan"), ("float64", "nan"), ("bool", "True")),
    (equal, ("float64", "1e-09"), ("float64", "2e-09"), ("bool", "False")),
    (equal, ("complex128", "(inf+1.0j)"), ("complex128", "(inf+2.0j)"), ("bool", "False")),
    (not_equal, ("complex64", "(1.0+nanj)"), ("complex64", "(1.0+nanj)"), ("bool", "True")),
    (equal, ("complex128", "(0.0-0.0j)"), ("complex128", "(-0.0+0.0j)"), ("bool", "True")),
    (equal, ("int32", "16777217"), ("float32", "16777216.0"), ("bool", "False")),
    (equal, ("uint8", "0"), ("python", "256"), ("bool", "False")),
    (not_equal, ("uint8", "255"), ("python", "-1"), ("bool", "True")),
    (equal, ("int64", "0"), ("python", "18446744073709551616"), ("bool", "False")),
    (equal, ("float32", "2.0"), ("python", "(2.0+1.0j)"), ("bool", "False")),
    (not_equal, ("float32", "1.0"), ("python", "(1.0+0.0j)"), ("bool", "False")),
    (equal, ("float64", "0.2500000260770321"), ("float32", "0.25000003"), ("bool", "False")),
    (equal, ("complex128", "1e-9j"), ("python", "0"), ("bool", "False")),
    (equal, ("int8", "-1"), ("int16", "255"), ("bool", "False")),
    (equal, ("int8", "-1"), ("int16", "-1"), ("bool", "True")),
    (pow, ("float32", "-4.0"), ("complex64", "(0.5+0j)"), ("complex64", "2j")),
    (pow, ("float64", "-4.0"), ("python", "(0.5+0j)"), ("complex128", "2j")),
    (pow, ("complex128", "(-4-0j)"), ("python", "0.5"), ("complex128", "-2j")),
    (pow, ("complex128", "(10+0j)"), ("python", "15"), ("complex128", "(1e15+0j)")),
    (pow, ("int64", "4"), ("python", "1.5"), ("float64", "8.0")),
    (pow, ("float32", "-inf"), ("python", "0.5"), ("float32", "inf")),
    (pow, ("bool", "True"), ("bool", "False"), ("int8", "1")),
    (copysign, ("int8", "-128"), ("int8", "1"), ("int8", "-128")),
    (copysign, ("uint8", "200"), ("int8", "-1"), ("int16", "-200")),
    (copysign, ("int64", "3"), ("python", "-0.0"), ("float64", "-3.0")),
]
DTYPES = ["bool", *INTEGERS, *HALVES, *REAL, *COMPLEX]


def parse(dtype, text):
    if text in ("True", "False"):
        value = text == "True"
    else:
        value = (complex if "j" in text else int if text.lstrip("-").isdigit() else float)(text)
    return value if dtype == "python" else np.array([value], dtype)


@pytest.mark.parametrize(("function", "x1", "x2", "result"), CASES)
def test_case(function, x1, x2, result):
    got, expected = function(parse(*x1), parse(*x2)), parse(*result)
    if got.dtype.kind == "c":
        got, expected = got + 0, expected + 0  # a zero part may have either sign
    assert_same_bits(got, expected)
    if function is copysign:
        assert np.signbit(got) == np.signbit(expected)


@pytest.mark.parametrize("function", [pow, copysign, equal, not_equal])
def test_operands_are_promoted_first(function):
    arrays = [np.array([0, 1, 3, 2]).astype(dtype) for dtype in DTYPES]
    for a, b in itertools.product([*arrays, True, 3, 2.5, 1 + 2j], repeat=2):
        common = result_type(a, b)
        if function is copysign and common.kind == "c":
            with pytest.raises(TypeError, match=r"copysign: `x[12]` cannot be complex"):
                function(a, b)
            continue
        got = function(a, b)
        assert_same_bits(got, function(np.asarray(a).astype(common), np.asarray(b).astype(common)))
        if function in (pow, copysign) and common.kind != "b":
            assert got.dtype == common
        if common != HALVES[1]:
            assert_same_bits(getattr(ufuncs, function.__name__)(a, b), got)


def test_integers_compare_exactly_whatever_their_types():
    values = sorted(
        {s * 2**k + d for s in (1, -1) for k in (0, 7, 8, 31, 32, 53, 63, 64) for d in (-1, 0, 1)}
    )
    arrays = [
        np.array([v for v in values if np.iinfo(t).min <= v <= np.iinfo(t).max], t)
        for t in INTEGERS
    ]
    for a, b in itertools.product(arrays, repeat=2):
        expected = [[p == q for q in b.tolist()] for p in a.tolist()]
        assert equal(a[:, None], b).tolist() == ufuncs.equal.outer(a, b).tolist() == expected
        assert (~not_equal(a[:, None], b)).tolist() == expected
    for a, v in itertools.product(arrays, [*values, 10**400]):
        expected = [p == v for p in a.tolist()]
        assert equal(a, v).tolist() == (~not_equal(v, a)).tolist() == expected
        assert equal(pd.Series(a), v).tolist() == expected
    for p, q in itertools.product(values, repeat=2):
        assert equal(p, q) == (p == q)


@pytest.mark.parametrize("dtype", [*HALVES, *REAL], ids=str)
def test_copysign_moves_the_sign_of_a_nan(dtype):
    nans = np.array([np.nan, -np.nan]).astype(dtype)
    assert np.signbit(copysign(nans[:, None], nans)).tolist() == [[False, True]] * 2
    assert copysign(np.float64(2), nans).tolist() == [2, -2]


@pytest.mark.parametrize("dtype", REAL)
def test_representable_real_powers_are_exact(dtype):
    info = np.finfo(dtype)
    rows = [(b, n) for b in range(3, 200, 2) for n in range(1, 35) if b**n < 2 ** (info.nmant + 1)]
    for shift in (0, 3, -5):
        base, n = np.array(rows, dtype).T
        expected = np.array([float((b * Fraction(2) ** shift) ** k) for b, k in rows], dtype)
        assert_same_bits(pow(np.ldexp(base, shift), n), expected)
    assert_same_bits(pow(base**2, 0.5), base)
    k = np.arange(info.minexp - info.nmant, info.maxexp)
    assert_same_bits(pow(2, k.astype(dtype)), np.ldexp(np.ones(k.shape, dtype), k))


@pytest.mark.parametrize("dtype", COMPLEX)
def test_representable_complex_powers_are_exact(dtype):
    info, rows = np.finfo(dtype), []
    for a, b in itertools.product([*range(-6, 7), 4095, 4096, 2**26 + 1, 2**26], repeat=2):
        re, im = 1, 0
        for n in range(1, 200):
            re, im = re * a - im * b, re * b + im * a
            if max(abs(re), abs(im)) >= 2**info.maxexp:
                break
            if all(int(info.dtype.type(float(v))) == v for v in (a, b, re, im)):
                rows.append((complex(a, b), n, complex(re, im)))
    z, n, expected = np.array(rows, dtype).T
    np.testing.assert_array_equal(pow(z, n), expected)
    huge = np.array([1001, 2**22 + 2, 2.0**100, -(2.0**127)], info.dtype)
    np.testing.assert_array_equal(pow(np.array(1j, dtype), huge), [1j, -1, 1, 1])
    np.testing.assert_array_equal(pow(np.array(1 + 1j, dtype), [-2 + 0j, -200]), [-0.5j, 2.0**-100])


def test_a_tiny_part_survives_an_integer_power():
    assert pow(complex(2.0**500, 2.0**-600), 2) == complex(2.0**1000, 2.0**-99)


@pytest.mark.parametrize("dtype", COMPLEX)
def test_representable_complex_square_roots_are_exact(dtype):
    root = (np.arange(1, 200)[:, None] + 1j * np.arange(-200, 200)).astype(dtype)
    np.testing.assert_array_equal(pow(root * root, 0.5), root)


def test_a_complex_step_keeps_its_digits_in_single_precision():
    x, step = np.float32([3, 483, 1e6, 1e10, 1e13]), 2.0**-110
    slope = pow(x + 1j * np.float32(step), 2.5).imag.astype(float) / step
    np.testing.assert_allclose(slope, 2.5 * x.astype(float) ** 1.5, rtol=2**-22)


def test_conjugates_have_conjugate_powers_down_to_the_sign_of_zero():
    z, w = np.array([[-2 + 0j], [3j], [1 + 1j]]), np.array([2, 3, 65, 0.5, 1j])
    assert_same_bits(pow(z.conj(), w.conj()), pow(z, w).conj())


def test_a_square_is_the_rounded_product():
    x = np.random.default_rng(0).normal(size=10_000)
    assert_same_bits(pow(x, 2), x * x)


@pytest.mark.parametrize("wrap", [np.asarray, strict.asarray, pd.Series])
def test_integer_scalars_that_do_not_fit(wrap):
    x = wrap(np.int8([1, 2]))
    for exponent in (-1, np.int64(-1), -(2**70)):
        with pytest.raises(ValueError, match=r"pow: `x2` is -.*float"):
            pow(x, exponent)
    for call in (lambda: pow(x, 128), lambda: pow(-129, x), lambda: copysign(x, 2**64)):
        with pytest.raises(OverflowError, match="int8"):
            call()


def test_negative_elements_truncate_toward_zero():
    assert pow([2, 1, -1, -1, 0, -2], np.array([-1, -5, -5, -4, -1, -1])).tolist() == [
        0,
        1,
        -1,
        1,
        0,
        0,
    ]


def test_an_out_of_any_wider_dtype():
    for dtype in DTYPES:
        out = np.empty(2, np.dtype(dtype).newbyteorder() if isinstance(dtype, str) else dtype)
        assert equal([1, 2], 2, out=out).tolist() == [0, 1]


@pytest.mark.parametrize(("dtype", "last"), [(np.float32, 10), (np.float64, 22)])
def test_representable_powers_of_two_and_ten_are_exact(dtype, last):
    assert xspecial.exp10(np.arange(last + 1, dtype=dtype)).tolist() == [
        10**k for k in range(last + 1)
    ]
    info = np.finfo(dtype)
    exponents = range(info.minexp - info.nmant, info.maxexp)
    assert xspecial.exp2(np.array(exponents, dtype)).tolist() == [2.0**k for k in exponents]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_end_of_a_box_cox_transform_is_in_the_domain_of_its_inverse(dtype):
    lmbda = np.linspace(0.1, 1, 1000, dtype=dtype)
    back = xspecial.inv_boxcox(xspecial.boxcox(0, lmbda), lmbda)
    assert ((back >= 0) & (back < np.finfo(dtype).eps)).all()
