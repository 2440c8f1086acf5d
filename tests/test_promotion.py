"""The promotion table, and the dtypes that the functions return."""

import itertools

import array_api_strict as strict
import numpy as np
import pytest

import xspecial
from xspecial._promotion import DTYPES, Rules, result_type

from .support import HALVES, assert_same_bits

NUMPYS = [name for name in DTYPES if name != "bfloat16"]
STANDARD = strict.__array_namespace_info__().dtypes()


def test_it_agrees_with_numpy():
    for operands in itertools.product([*NUMPYS, bool, int, float, complex], repeat=2):
        expected = np.result_type(*(x if isinstance(x, str) else x() for x in operands))
        assert result_type(operands) == expected.name, operands
    for operands in itertools.product(NUMPYS, repeat=3):
        assert result_type(operands) == np.result_type(*operands).name, operands


def test_the_public_functions_agree_with_numpy():
    given = [*map(np.dtype, NUMPYS), *(np.ones(1, name) for name in NUMPYS), np.float32, np.int8(1)]
    for a, b in itertools.product([*given, True, 1, 1.0, 1j], repeat=2):
        assert xspecial.result_type(a, b) == np.result_type(a, b)
    for a, b in itertools.product(given[:-2], NUMPYS):
        assert xspecial.can_cast(a, b) is np.can_cast(getattr(a, "dtype", a), b)
    assert xspecial.result_type(HALVES[1], 1.0) == HALVES[1]


def test_the_public_functions_agree_with_array_api_strict():
    for (name, a), b in itertools.product(STANDARD.items(), [*STANDARD.values(), True, 1, 1.0, 1j]):
        try:
            expected = strict.result_type(a, b)
        except TypeError:
            other = b if np.isscalar(b) else next(n for n, d in STANDARD.items() if d == b)
            expected = STANDARD[np.result_type(name, other).name]
        else:
            assert np.isscalar(b) or xspecial.can_cast(a, b) == strict.can_cast(a, b)
        for first in (a, strict.zeros(1, dtype=a)):
            assert xspecial.result_type(first, b) == xspecial.result_type(b, first) == expected


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "at least one", xspecial.result_type),
        (TypeError, "not supported", lambda: xspecial.result_type(np.longdouble)),
        (TypeError, "not supported", lambda: xspecial.result_type([1])),
        (TypeError, "not supported", lambda: xspecial.can_cast(None, "int8")),
        (TypeError, "Python scalar", lambda: xspecial.can_cast(1, "int8")),
        (
            TypeError,
            "array_api_strict and numpy",
            lambda: xspecial.result_type(strict.int8, np.ones(1)),
        ),
    ],
)
def test_bad_arguments_to_the_public_functions(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_any_rules_agree_with_the_standard():
    rules = Rules("int32", "float32", integers_widen_floats=False)
    for a, b in itertools.product(STANDARD, repeat=2):
        try:
            expected = strict.result_type(STANDARD[a], STANDARD[b])
        except TypeError:
            continue
        assert STANDARD[result_type((a, b), rules)] == expected
    assert result_type(("int64", "float16"), rules) == "float16"
    assert result_type(("int64", complex), rules) == "complex64"


@pytest.mark.parametrize(
    ("other", "expected"),
    [(float, "bfloat16"), ("int8", "bfloat16"), ("float16", "float32"), (complex, "complex64")],
)
def test_bfloat16(other, expected):
    assert result_type(("bfloat16", other)) == result_type((other, "bfloat16")) == expected


@pytest.mark.parametrize("code", "?bBhHiIlLqQ")
def test_integers_become_float64(code):
    x = np.arange(-3, 4).astype(code)
    assert_same_bits(xspecial.digamma(x), xspecial.digamma(x.astype(np.float64)))


@pytest.mark.parametrize("dtype", [*HALVES, *map(np.dtype, "fdFD")], ids=str)
def test_the_order_never_widens_x(dtype):
    x = np.array([0.5, 3]).astype(dtype)
    for n in (2, 2.0, np.float64(2), np.uint64(2), np.array(2), np.array([2, 2], np.int8), [2]):
        result = xspecial.polygamma(n, x)
        assert result.dtype == dtype
        assert_same_bits(result, xspecial.polygamma(2, x))


@pytest.mark.parametrize("dtype", [*HALVES, np.dtype("f")], ids=str)
def test_python_scalars_take_the_arrays_dtype_and_numpy_scalars_do_not(dtype):
    q = np.linspace(0.01, 3, 50).astype(dtype)
    for s in (2.1, 3, 1e300, 10**30):
        with np.errstate(over="ignore"):
            rounded = np.array(float(s)).astype(dtype)
        assert_same_bits(xspecial.zeta(s, q), xspecial.zeta(rounded, q))
    assert_same_bits(xspecial.zeta(np.float64(2.1), q), xspecial.zeta(2.1, q.astype(np.float64)))


def test_scalars_and_sequences_go_to_numpy():
    for x in (2, 2.0, np.array(2.0), np.int8(2), True, 10**30):
        assert type(xspecial.digamma(x)) is np.float64
    assert type(xspecial.digamma(2j)) is np.complex128
    for x in ([1, 2], (1.0, 2), range(1, 3)):
        assert_same_bits(xspecial.digamma(x), xspecial.digamma(np.array([1.0, 2.0])))


def test_out_may_be_wider_or_larger():
    x = np.float32([0.5, 3])
    out = xspecial.digamma(x, out=np.empty((3, 2), ">c16"))
    assert_same_bits(out, np.tile(xspecial.digamma(x), (3, 1)).astype(complex))
    assert_same_bits(xspecial.digamma(2.0, out=np.empty(99)), np.full(99, xspecial.digamma(2.0)))
