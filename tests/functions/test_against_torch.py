"""Backward passes beside PyTorch's own, where it has one. mpmath decides the last digits."""

import numpy as np
import pytest
import torch

import xspecial

from ..specs import SPECS

MODULES = {"torch": torch, "torch.special": torch.special}


def pytorchs_gradients(peer, row):
    """Yield the position, a cotangent and the gradient, for each argument that has one."""
    for k, value in enumerate(row):
        if isinstance(value, int):
            continue
        tensors = [a if isinstance(a, int) else torch.from_numpy(np.array([a])) for a in row]
        try:
            y = peer(*tensors[:k], tensors[k].requires_grad_(), *tensors[k + 1 :])
            g = torch.full_like(y, 0.3 - 0.8j if y.is_complex() else 0.3)
            if y.isnan().any():  # outside PyTorch's domain, as for zeta with s < 1
                continue
            yield k, g.numpy(), torch.autograd.grad(y, tensors[k], g)[0].numpy(force=True)
        except (RuntimeError, TypeError):  # no such dtype, argument or derivative
            continue


CASES = [
    pytest.param(spec, row, *found, id=f"{spec}{row}-{found[0]}")
    for spec in SPECS
    for name in spec.peers.keys() & MODULES
    for row in spec.smooth_at
    for found in pytorchs_gradients(
        lambda *operands, s=spec, n=name: s.peers[n](MODULES[n], *operands), row
    )
]


def test_pytorch_has_many_of_our_functions():
    assert len({case.values[0].kernel for case in CASES}) > 40


@pytest.mark.parametrize(("spec", "row", "argnum", "g", "expected"), CASES)
def test_the_cotangent_is_pytorchs(spec, row, argnum, g, expected):
    _, pullback = xspecial.vjp(spec.function, *(a if isinstance(a, int) else [a] for a in row))
    np.testing.assert_allclose(pullback(g)[argnum], expected, rtol=1e-7)
