"""The Legendre functions that have leading axes, and what holds at the poles."""

import math
import time
import tracemalloc

import jax
import numpy as np
import pytest
import scipy.special
import torch
from numpy.testing import assert_allclose

import _xspecial
import xspecial
from xspecial._core.arrays import as_tuple

from ..backends import BACKENDS
from ..cpu.test_same_bits import ISAS
from ..oracle import errors, exact, settled_size
from ..specs.harmonics_oracles import associated, polar, polar_amplitude
from ..specs.harmonics_tables import FAMILIES, SIZES
from ..support import HALVES, assert_same_bits

X = np.array([[0.3, 0.9, 0.05], [0.65, 0.0, 0.45]])
N = np.array([4, 3, 1])
# Each function's integers, and how many points follow them.
CALLS = {
    "legendre_p": ((N,), 1),
    "assoc_legendre_p": ((N, -1), 1),
    "sph_legendre_p": ((N, 1), 1),
    "sph_harm_y": ((N, -1), 2),
    "legendre_p_all": ((4,), 1),
    "assoc_legendre_p_all": ((4, 2), 1),
    "sph_legendre_p_all": ((2, 3), 1),
    "sph_harm_y_all": ((4, 2), 2),
}
every_function = pytest.mark.parametrize("name", CALLS)


def call(name, x, module=xspecial, wrap=np.asarray, **options):
    integers, points = CALLS[name]
    integers = [n if isinstance(n, int) else wrap(n) for n in integers]
    return as_tuple(getattr(module, name)(*integers, *[x] * points, **options))


@pytest.mark.parametrize("is_table", [False, True])
@pytest.mark.parametrize("family", FAMILIES, ids=str)
def test_values_and_two_derivatives_against_arb(family, is_table):
    for dtype in family.dtypes:
        for size, count in zip(SIZES, (80, 20, 4), strict=True):
            found = family.worst_errors(is_table, size, dtype, count)
            assert (found <= family.bound * np.array([1, 4, 16])).all(), (dtype, size, found)


def test_a_whole_table_of_degree_2000():
    theta = np.array([0.4])
    table = xspecial.sph_legendre_p_all(2000, 2000, theta)[0, ..., 0]
    # The addition theorem (DLMF 14.30.9).
    assert_allclose((table**2).sum(1), (2 * np.arange(2001) + 1) / (4 * np.pi), 1e-14)
    m = np.array([0, 1, -500, 780, 1000, 1400, -2000])
    operands = np.full(m.size, 2000), m, np.full(m.size, theta)
    least = settled_size(polar_amplitude)(*operands)
    assert errors(polar, operands, table[2000, m], least=least).max() <= 8


@every_function
@pytest.mark.parametrize("diff_n", [0, 1, 2])
def test_shapes_order_and_keywords_are_scipys(name, diff_n):
    choices = [{}, {"norm": True}, {"branch_cut": 3}] if "assoc" in name else [{}]
    for options in choices:
        x = X + 0.5j if "branch_cut" in options else X + 0.01
        ours, theirs = (
            call(name, x, m, diff_n=diff_n, **options) for m in (xspecial, scipy.special)
        )
        for got, expected in zip(ours, theirs, strict=True):
            assert_allclose(got, expected, 1e-11, 1e-13, strict=True)


@every_function
@pytest.mark.parametrize("backend", [b for b in BACKENDS if b.name != "pandas"], ids=str)
def test_every_backend_has_numpys_bits(name, backend):
    x = X[0].astype(np.float32)
    calls = [lambda x: call(name, x, wrap=backend.wrap, diff_n=2)]
    if backend.compile and name.endswith("_all"):
        calls.append(backend.compile(calls[0]))
    for function in calls:
        results = function(backend.wrap(x))
        for got, expected in zip(results, call(name, x, diff_n=2), strict=True):
            assert type(got) is type(backend.wrap(x))
            assert_same_bits(backend.unwrap(got), expected)


@every_function
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_bits_depend_on_neither_neighbours_nor_instruction_set(name, dtype):
    special = [0, 1, -1, 1e-30, 1e-40, 1e30, 2.5, np.inf, np.nan, np.pi]
    x = np.random.default_rng(0).permutation([*special, *np.linspace(-1, 1, 65)]).astype(dtype)
    for diff_n in (0, 1):
        found = []
        for isa in ISAS:
            _xspecial.set_isa(isa)
            found.append(call(name, x[:, None], diff_n=diff_n)[-1])
            assert_same_bits(found[-1], found[0], isa)


@pytest.mark.parametrize("dtype", HALVES, ids=str)
@pytest.mark.parametrize("name", ["legendre_p_all", "assoc_legendre_p_all", "sph_legendre_p"])
def test_halves_are_rounded_from_single(name, dtype):
    x = np.linspace(-1.2, 1.2, 45).astype(dtype)[:, None]
    assert_same_bits(call(name, x)[0], call(name, np.float32(x))[0].astype(dtype))


@pytest.mark.parametrize("name", [name for name in CALLS if name != "sph_harm_y"])
@pytest.mark.parametrize("backend", BACKENDS[:3], ids=str)
def test_each_mode_of_differentiation_gives_the_next_row(name, backend):
    integers, points = CALLS[name]
    integers = [backend.wrap(n) if np.ndim(n) else n for n in integers]
    x, function = X[0], getattr(xspecial, name)
    table = function(*CALLS[name][0], *[x] * points, diff_n=2)
    rows = (table[1][..., 0], table[2][..., 0, 0]) if points == 2 else table[1:]

    def entry(t):
        y = function(*integers, t, *[backend.wrap(x)] * (points - 1))
        return y[(*(-1,) * (y.ndim - 1), ...)]

    slope = backend.slope(entry, 0)
    for f, expected in zip((slope, backend.slope(slope, 0)), rows, strict=True):
        got = backend.unwrap(f(backend.wrap(x)))
        assert_allclose(got.real, expected.reshape(-1, 3)[-1].real, 1e-14)


@every_function
@pytest.mark.parametrize("diff_n", [0, 2])
def test_vjp_is_the_adjoint_of_jvp(name, diff_n):
    rng, (integers, points) = np.random.default_rng(0), CALLS[name]
    function, primals = getattr(xspecial, name), (*integers, *[X, X[0] + 1][:points])
    tangents = [None] * len(integers) + [rng.random(x.shape) for x in primals[len(integers) :]]
    y, dy = xspecial.jvp(lambda *p: function(*p, diff_n=diff_n), primals, tuple(tangents))
    g = [rng.random(part.shape) for part in as_tuple(y)]
    same_y, pullback = xspecial.vjp(function, *primals, diff_n=diff_n)
    assert_same_bits(as_tuple(same_y)[-1], as_tuple(y)[-1])
    pulled = pullback(tuple(g) if isinstance(y, tuple) else g[0])
    backward = sum(np.vdot(c, t) for c, t in zip(pulled, tangents, strict=True) if t is not None)
    assert backward == pytest.approx(sum(map(np.vdot, g, as_tuple(dy))).real, rel=1e-12)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_gradients_at_the_poles(dtype):
    """Only the orders 1 and -1 have a slope there."""
    n, poles = 2000, np.array([0, np.pi], dtype)
    slope = math.sqrt((2 * n + 1) * n * (n + 1) / (16 * math.pi))
    expected = np.outer([0, -slope, 0, 0, slope], [1, 1])
    m = np.array([[0], [1], [2], [-2], [-1]])
    theta = torch.from_numpy(np.tile(poles, (5, 1))).requires_grad_()
    xspecial.sph_harm_y(n, torch.from_numpy(m), theta, 0.0).real.sum().backward()
    in_jax = jax.jacfwd(lambda t: xspecial.sph_harm_y_all(n, 2, t, 0.0)[n].real)
    # The float nearest pi is not quite the pole.
    within = slope * n * np.finfo(dtype).eps
    for got in (theta.grad, np.stack([*map(in_jax, poles)], 1)):
        assert_allclose(got, expected, 0, within)
        assert_allclose(np.asarray(got)[:, 0], expected[:, 0], 2 * np.finfo(dtype).eps)


@pytest.mark.parametrize("end", [1.0, -1.0])
def test_derivatives_at_the_ends(end):
    n, m = 7, np.arange(-5, 6)
    for got in (
        xspecial.assoc_legendre_p(n, m, end, diff_n=2),
        xspecial.assoc_legendre_p_all(n, 5, end, diff_n=2)[:, n, m],
    ):
        for order, row in enumerate(got):
            for k, value in zip(m.tolist(), row, strict=True):
                if k % 2 == 0:
                    expected = float(exact(associated, n, k, end, order).real)
                    assert value == pytest.approx(expected, 1e-15)
                else:
                    inside = float(associated(n, k, end * (1 - 1e-9), order).real)
                    assert value == (math.copysign(math.inf, inside) if abs(k) < 2 * order else 0)


def test_derivatives_above_the_degree_far_out():
    x = np.array([3.0, 1e30])
    bend = xspecial.assoc_legendre_p(1, 1, x, branch_cut=3, diff_n=2)[2]
    assert_allclose(bend, -((x * x - 1) ** -1.5), 1e-15)
    third = xspecial.derivative(lambda z: xspecial.assoc_legendre_p_all(1, 1, z, branch_cut=3), 3)
    assert_allclose(third(x)[0, 1, 1], [9 / 8**2.5, np.nan], 1e-15)


def test_the_sign_of_zero_chooses_the_side_of_a_cut():
    for cut, x in [(2, 1.5), (2, -1.5), (3, 0.3), (3, -0.3)]:
        on, beside = (
            xspecial.assoc_legendre_p(3, 1, [complex(x, y), complex(x, -y)], branch_cut=cut)
            for y in (0.0, 1e-20)
        )
        assert_allclose(on, beside, 1e-15)
        assert np.isnan(xspecial.assoc_legendre_p(3, 1, x, branch_cut=cut))
    assert xspecial.assoc_legendre_p(2, 2, [2.0, 2.0], branch_cut=[2, 3]).tolist() == [[-9, 9]]
    assert np.isnan(xspecial.assoc_legendre_p_all(2, 2, 2.0, branch_cut=[4])[0, 2]).all()


def test_a_subnormal_entry_does_not_depend_on_its_neighbours():
    theta, phi = np.array([0.20248854089201018, 1e-300]), -(2.0**-1022) * np.arange(1, 40)[:, None]
    together = xspecial.sph_harm_y_all(3, 3, theta, phi)[..., 0]
    assert_same_bits(together, xspecial.sph_harm_y_all(3, 3, theta[0], phi[:, 0]))


def test_a_table_needs_no_memory_beyond_itself():
    theta = np.linspace(0, 3, 20_000)
    tracemalloc.start()
    results = xspecial.sph_harm_y_all(4, 4, theta, theta, diff_n=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0 <= peak - sum(y.nbytes for y in results) < theta.nbytes / 4


def test_a_huge_request_ends_at_once():
    began = time.process_time()
    with pytest.raises(MemoryError):
        xspecial.sph_harm_y_all(10**6, 10**6, X, X)
    with pytest.raises(ValueError, match="`n` must be from 0 to"):
        xspecial.legendre_p_all(10**12, X)
    assert xspecial.sph_harm_y_all(10**6, 10**6, X[:0], 0.5).size == 0
    assert np.isnan(xspecial.sph_harm_y(10**12, [0, 10**12], 1.0, 1.0)).all()
    assert np.isnan(xspecial.lpmv(3, [1e12, 1e12 + 0.5, 1e300], 0.5)).all()
    assert np.isnan(xspecial.assoc_legendre_p(10**12, 2, 0.5, diff_n=2)).all()
    assert time.process_time() - began < 1


@pytest.mark.parametrize(
    ("error", "message", "bad"),
    [
        (ValueError, "`n` must be from 0", lambda: xspecial.legendre_p_all(-1, X)),
        (ValueError, "`m` must be from 0", lambda: xspecial.sph_harm_y_all(1, -1, X, X)),
        (TypeError, "`n` must be one integer", lambda: xspecial.legendre_p_all(N, X)),
        (TypeError, "`n` must be one integer", lambda: xspecial.legendre_p_all(2.5, X)),
        (TypeError, "`n` must have an integer dtype", lambda: xspecial.legendre_p(X, X)),
        (ValueError, "`diff_n` must be from 0 to 2", lambda: xspecial.legendre_p(1, X, diff_n=3)),
        (ValueError, "2 or 3", lambda: xspecial.assoc_legendre_p(1, 1, X, branch_cut=1)),
        (TypeError, "real arguments only", lambda: xspecial.sph_harm_y_all(1, 1, X + 1j, X)),
        (TypeError, "no `out`", lambda: xspecial.sph_harm_y(1, 1, X, X, diff_n=1, out=X + 0j)),
        (
            ValueError,
            r"sph_harm_y_all: the shapes of `theta` \(2, 3\) and `phi` \(3, 2\) do",
            lambda: xspecial.sph_harm_y_all(1, 1, X, X.T),
        ),
        (
            NotImplementedError,
            "no derivative of order 7 in `z`",
            lambda: xspecial.derivative(lambda z: xspecial.legendre_p_all(9, z), 7)(X),
        ),
    ],
)
def test_errors(error, message, bad):
    with pytest.raises(error, match=message):
        bad()


@pytest.mark.parametrize("m", [0.0, 1.0, -1.0, 3.0])
def test_lpmv_is_stationary_at_a_degree_of_minus_one_half(m):
    """It is the same at the degrees v and -1 - v."""
    slope = xspecial.derivative(xspecial.lpmv, argnum=1)
    assert np.all(slope(m, -0.5, np.array([-0.999999, -0.9, -0.75, -0.3, 0.5])) == 0)
    # Beyond 1, only the order 0 has a real value.
    assert_allclose(slope(m, -0.5, np.array([16.0, 37.6])), np.nan if m else 0)
