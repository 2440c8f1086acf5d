"""How the functions are called, and what bad input gets."""

import array_api_strict as strict
import numpy as np
import pytest

from xspecial import digamma, polygamma, psi, trigamma, zeta

from ..specs import BY_KERNEL
from ..support import assert_same_bits

X = np.array([0.5, -1.25, 3.0])
BOTH_SPELLINGS = r"polygamma\(2, x\) or polygamma\(x, n=2\)"


def test_the_spellings_of_polygamma():
    for result in (polygamma(X), polygamma(x=X), polygamma(0, X), polygamma(X, n=0), psi(X)):
        assert_same_bits(result, digamma(X))
    for result in (polygamma(1, X), polygamma(X, n=1), polygamma(1, x=X), polygamma(n=1, x=X)):
        assert_same_bits(result, trigamma(X))


def test_conjugate_symmetry_and_the_real_axis():
    n, z = BY_KERNEL["polygamma"].sample_everywhere("complex128", 100)
    assert_same_bits(polygamma(n, z.conj()), polygamma(n, z).conj())
    assert_same_bits(polygamma(n, z.real.astype(complex)).real, polygamma(n, z.real))


def test_the_most_axes_that_numpy_allows():
    out = np.empty((1,) * 62 + (2, 6))[..., ::2]
    assert zeta(np.full((1,) * 62 + (2, 1), 2.0), X, out=out) is out
    assert_same_bits(out.ravel(), np.tile(zeta(2, X), 2))


def test_an_array_of_orders():
    n = np.random.default_rng(0).choice([-(2**63), -1, 0, 1, 2, 8, 9, 63, 64, 170, 2000], (700, 1))
    expected = [polygamma(int(k), X) if k >= 0 else np.full(3, np.nan) for k in n.flat]
    assert_same_bits(polygamma(n, X), expected)


class Elsewhere:
    """An array on a device that is neither a CPU nor a CUDA GPU."""

    device = "opencl:0"

    def __array_namespace__(self, api_version=None):
        return strict

    def __dlpack_device__(self):
        return 4, 0


BAD = [
    (TypeError, r"digamma: `x` is a builtins\.str", digamma, ["1"]),
    (TypeError, r"digamma: `x` is a builtins\.NoneType", digamma, [None]),
    (TypeError, "digamma: `x` has dtype str", digamma, [["1"]]),
    (TypeError, "digamma: `x` has dtype object", digamma, [X.astype(object)]),
    (TypeError, "digamma: `x` has dtype timedelta", digamma, [np.timedelta64(1, "s")]),
    (TypeError, "trigamma: `x` has dtype float128.*convert", trigamma, [X.astype(np.longdouble)]),
    (TypeError, "trigamma: `x` has dtype complex256", trigamma, [np.clongdouble(1)]),
    (ValueError, "digamma: `x` is not an array", digamma, [[[1], [1, 2]]]),
    (OverflowError, "digamma: the Python integer `x`", digamma, [10**400]),
    (TypeError, "zeta: `q` cannot be complex128.*real", zeta, [2, X + 1j]),
    (TypeError, "zeta: `s` cannot be complex128", zeta, [2j, 1]),
    (ValueError, r"zeta: the shapes of `s` \(2,\) and `q` \(3,\)", zeta, [X[:2], X]),
    (ValueError, "polygamma: `n` must be a non-negative integer", polygamma, [-1, X]),
    (ValueError, "polygamma: `n` must be a non-negative integer", polygamma, [np.int8(-1), X]),
    (ValueError, BOTH_SPELLINGS, polygamma, [1.5, 2]),
    (ValueError, "not nan", polygamma, [np.nan, X]),
    (ValueError, "not inf", polygamma, [np.inf, X]),
    (ValueError, r"below 2\*\*63", polygamma, [2**63, X]),
    (TypeError, "polygamma: `n` must be an integer", polygamma, [1j, X]),
    (TypeError, BOTH_SPELLINGS, polygamma, [X, 2]),
    (TypeError, BOTH_SPELLINGS, polygamma, [np.array(2.0), X]),
    (TypeError, BOTH_SPELLINGS, polygamma, [np.ma.array(X), 2]),
    (TypeError, "`s` is a numpy array and `q` a array_api_strict", zeta, [X, strict.asarray(X)]),
]


@pytest.mark.parametrize(("error", "message", "function", "operands"), BAD)
def test_bad_operands_write_nothing(error, message, function, operands):
    out = np.zeros(3, complex)
    for options in ({}, {"out": out}):
        with pytest.raises(error, match=message):
            function(*operands, **options)
    assert not out.any()


@pytest.mark.parametrize(
    ("error", "message", "out"),
    [
        (TypeError, "dtype int64, which cannot hold the float64", np.zeros(3, np.int64)),
        (TypeError, "dtype float32, which cannot hold the float64", np.zeros(3, np.float32)),
        (TypeError, "dtype object", np.zeros(3, object)),
        (ValueError, r"shape \(4,\)", np.zeros(4)),
        (ValueError, r"shape \(1,\)", np.zeros(1)),
        (ValueError, r"shape \(\)", np.zeros(())),
        (ValueError, "read-only", np.frombuffer(bytes(24))),
        (ValueError, "broadcast view", np.lib.stride_tricks.as_strided(np.zeros(1), (3,), (0,))),
        (TypeError, r"builtins\.list", [0.0, 0.0, 0.0]),
        (TypeError, r"numpy\.float64", np.float64(0)),
    ],
)
def test_an_out_that_does_not_fit(error, message, out):
    with pytest.raises(error, match=f"digamma: `out` .*{message}"):
        digamma(X, out=out)
    assert not np.any(out)


def test_a_device_without_a_kernel():
    with pytest.raises(
        ValueError, match="digamma: `x` is on opencl:0, for which there is no kernel"
    ):
        digamma(Elsewhere())


@pytest.mark.parametrize(
    "call",
    [
        lambda: polygamma(),
        lambda: polygamma(n=1),
        lambda: polygamma(1, X, n=1),
        lambda: polygamma(1, X, x=X),
        lambda: polygamma(1, n=1, x=X),
        lambda: digamma(X, X.copy(), out=X.copy()),
        lambda: digamma(X, out=(X.copy(), X.copy())),
    ],
)
def test_wrong_arguments(call):
    with pytest.raises(TypeError, match="gamma"):
        call()
