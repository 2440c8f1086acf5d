"""What the specs of the elliptic family do not cover: composed derivatives, zeros and limits."""

import mpmath
import numpy as np
import pytest
from flint import acb, arb, ctx

import xspecial as xs
from xspecial import derivative

from ..oracle import errors
from ..specs import BY_KERNEL
from ..specs.elliptic import ZERO_OF_RJ


@pytest.mark.parametrize("kernel", ["ellipkinc", "ellipeinc", *(f"ellipj[{k}]" for k in range(4))])
@pytest.mark.parametrize("orders", [(2, 0), (5, 0), (1, 1), (3, 1)], ids=str)
def test_higher_derivatives_in_the_first_argument(kernel, orders):
    spec, row = BY_KERNEL[kernel], (0.9, 0.4)
    f = derivative(spec.function, orders[0])
    f = derivative(f, argnum=1) if orders[1] else f
    with mpmath.workdps(20):
        expected = mpmath.diff(spec.mpmath, row, orders)
    assert f(*row) == pytest.approx(float(expected), rel=1e-13)


def test_a_derivative_that_does_not_exist_is_named():
    with pytest.raises(NotImplementedError, match=r"ellipkinc: .* 0 in `phi` and 2 in `m`"):
        derivative(xs.ellipkinc, 2, argnum=1)(0.5, 0.5)
    with pytest.raises(NotImplementedError, match=r"elliprd: .* 2 in `x`"):
        derivative(xs.elliprd, 2)(1.0, 2.0, 3.0)


@pytest.mark.parametrize("p", [-0.01, ZERO_OF_RJ, -2.5, -40.0])
def test_the_principal_value_is_the_real_part_beside_the_cut(p):
    def beside_the_cut(x, y, z, p):
        return acb.elliptic_rj(x, y, z, acb(p, arb(2) ** -ctx.prec)).real

    operands = [np.array([a]) for a in (1.0, 2.0, 3.0, p)]
    real = xs.elliprj(*operands)
    assert errors(beside_the_cut, operands, real) <= 8
    assert xs.elliprj(1, 2, 3, complex(p)) == pytest.approx(real[0], rel=1e-15, abs=0)


@pytest.mark.parametrize(
    ("kernel", "row"),
    [
        ("elliprd", (2.0, 2.0, 2.0)),
        ("elliprd", (0.0, 2.0, 2.0)),
        ("elliprg", (0.0, 2.0, 3.0)),
        ("elliprj", (0.0, 1.0, 2.0, 2.0)),
        ("elliprj", (0.0, 1.0, 2.0, -1e-200)),
        ("elliprj", (1 + 1j, 1 + 1j, 1 + 1j, 1 + 1j)),
        ("ellipk", (0.0,)),
        ("ellipe", (0.0,)),
        ("ellipkinc", (7.0, 0.0)),
        ("ellipeinc", (1.0, 1.0)),
        ("ellipj[0]", (3.0, 0.0)),
        ("ellipj[2]", (30.0, 1.0)),
        *((f"ellipj[{k}]", (u, 1.0)) for k in range(4) for u in (-1e-8, 0.99, 1.01)),
    ],
    ids=str,
)
def test_slopes_at_zeros_and_equal_arguments(kernel, row):
    spec, last = BY_KERNEL[kernel], len(row) - 1
    operands = [np.array([a]) for a in row]
    slope = derivative(spec.function, argnum=last)(*operands)
    assert errors(spec.slopes[last], operands, slope) <= 16


@pytest.mark.parametrize("m", [0.0, 1e-290])
def test_a_tiny_parameter_keeps_the_phase_of_any_argument(m):
    operands = [np.array([1e300]), np.array([m])]
    assert errors(BY_KERNEL["ellipj[0]"].oracle, operands, xs.ellipj(*operands)[0], least=1) <= 8


def test_a_phase_that_is_out_of_reach_is_nan():
    assert np.isnan(xs.ellipj(1e300, 0.5)).all()
