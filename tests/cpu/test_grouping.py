"""A long call of a costly function groups its elements, and must put every result back."""

import numpy as np
import pytest

import xspecial

from ..support import assert_same_bits

# Over two spans, with a tail. A piece is too short to be grouped.
COUNT, PIECE = 20_011, 500
A, B, X = np.random.default_rng(0).random((3, COUNT)) * [[30], [8], [1]]


def in_pieces(function, *operands):
    flat = [x.ravel() for x in np.broadcast_arrays(*operands)]
    pieces = [function(*(x[k : k + PIECE] for x in flat)) for k in range(0, len(flat[0]), PIECE)]
    return np.concatenate(pieces, -1)


CALLS = {
    "contiguous": (xspecial.betainc, A, B, X),
    "one operand varies": (xspecial.betainc, np.array(2.5), np.array(3.5), X),
    "none varies": (xspecial.betainc, *np.broadcast_to([[2.5], [3.5], [0.3]], (3, COUNT))),
    "reversed and strided": (xspecial.betainc, A[::-2], B[::2], X[::-2]),
    "short rows": (xspecial.betainc, A[:6000, None], B[:3], X[:18000].reshape(-1, 3)),
    "cast and swapped": (xspecial.betainc, A.astype("i2"), B.astype(">f4"), X.astype("f2")),
    "beyond single precision": (xspecial.gammainc, 1e290 ** (2 * X - 1), B),
    "negative and special": (
        xspecial.jv,
        A - 15,
        np.select([X < 0.1, X > 0.9], [np.nan, np.inf], B),
    ),
    "complex": (xspecial.hyp2f1, A / 9, B / 4, B + 1, (X + 0.3j).astype("c8")),
    "several results": (xspecial.airy, A - 15 + 1j * B),
    "an array of orders": (xspecial.jvp, A, B, (X * 3).astype(int)),
    "a derivative": (xspecial.derivative(xspecial.gammainc), A, B),
}


@pytest.mark.parametrize("name", CALLS)
def test_it_changes_no_bit(name):
    function, *operands = CALLS[name]
    expected = in_pieces(function, *operands)
    with np.errstate(all="raise"):
        result = function(*operands)
    assert_same_bits(np.reshape(result, expected.shape), expected)


def test_an_operand_may_be_the_output():
    x = X.copy()
    xspecial.betainc(A, B, x, out=x)
    assert_same_bits(x, in_pieces(xspecial.betainc, A, B, X))


def test_an_output_keeps_its_gaps():
    out = np.full((COUNT, 2), -1, ">f8")
    xspecial.betainc(A, B, X, out=out[:, 0])
    assert_same_bits(out[:, 0].astype(float), in_pieces(xspecial.betainc, A, B, X))
    assert np.all(out[:, 1] == -1)


@pytest.mark.parametrize("dtype", ["f4", "f8", "c8", "c16"])
@pytest.mark.parametrize("count", [1536, 1601, 5000])
def test_the_operands_may_start_anywhere_in_a_cache_line(dtype, count):
    a, b = A.astype(dtype), B.astype(dtype)
    for start in range(17):
        operands = a[start : start + count], b[start // 2 : start // 2 + count]
        assert_same_bits(xspecial.pow(*operands), in_pieces(xspecial.pow, *operands))
