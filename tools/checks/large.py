"""Check every element of results that have more than 2^31. It takes 9 GB of memory."""

import numpy as np
from numpy.testing import assert_allclose

import xspecial

# The inputs repeat with a prime period, so an index that wrapped would fetch another value.
PERIOD = 65521
REPEATS = 2**31 // PERIOD + 100
rng = np.random.default_rng(0)


def check(what, result, expected_row):
    """`expected_row(k)` is the k-th period of the result."""
    assert result.size == PERIOD * REPEATS > 2**31
    for k, row in enumerate(result.reshape(REPEATS, PERIOD)):
        assert row.tobytes() == expected_row(k).tobytes(), f"{what}: period {k} is wrong"
    print(f"{what}: {result.size} elements are right", flush=True)


def with_casts():
    row = rng.uniform(-8, 8, PERIOD).astype(np.float16)
    expected = xspecial.expit(row)
    check("float16, contiguous", xspecial.expit(np.tile(row, REPEATS)), lambda _: expected)


def integers():
    row = rng.integers(1, 128, PERIOD, np.int8)
    x, negative, backward = np.tile(row, REPEATS), -row, -row[::-1]
    for kind, copysign in [("function", xspecial.copysign), ("ufunc", xspecial.ufuncs.copysign)]:
        # One thread takes a contiguous array as a single block.
        for threads in (1, 3):
            xspecial.set_num_threads(threads)
            check(f"{kind}, contiguous, {threads} threads", copysign(x, -1), lambda _: negative)
        check(f"{kind}, reversed", copysign(x[::-1], -1), lambda _: backward)
    signs = rng.choice(np.int8([-1, 1]), (REPEATS, 1))
    check("broadcast", xspecial.copysign(row, signs), lambda k: row * signs[k])
    out = np.zeros(2 * x.size, np.int8)
    check("strided out", xspecial.copysign(x, -1, out=out[::2]), lambda _: negative)
    assert not np.count_nonzero(out[1::2])


def in_place_and_reduced():
    row = rng.uniform(1, 50, PERIOD).astype(np.float32)
    x, expected = np.tile(row, REPEATS), xspecial.digamma(row)
    check("float32, in place", xspecial.digamma(x, out=x), lambda _: expected)
    # The last element is most of its period's sum, and about half of the whole.
    x[-1] = 25
    terms = np.exp(expected.astype(np.float64))
    sums = np.full(REPEATS, terms.sum())
    sums[-1] += np.exp(25) - terms[-1]
    assert_allclose(xspecial.logsumexp(x), np.log(sums.sum()), 2e-7)
    assert_allclose(xspecial.logsumexp(x.reshape(REPEATS, PERIOD), axis=1), np.log(sums), 2e-7)
    print("logsumexp, of all and by rows: right")


if __name__ == "__main__":
    xspecial.set_num_threads(3)
    with_casts()
    integers()
    in_place_and_reduced()
