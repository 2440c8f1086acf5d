"""What PyTorch and JAX add to a call, on one core."""

import os
from functools import partial

import jax
import torch

import xspecial

from .limits import report
from .measuring import PRECISIONS, best_times, draw, print_heading


def forward_and_backward(function, x, cotangent):
    torch.autograd.grad(function(x), x, cotangent)


def waited(function, x):
    function(x).block_until_ready()


def main():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    torch.set_num_threads(1)
    jax.config.update("jax_enable_x64", True)
    print_heading("digamma(P)", "Value", "Target")
    for precision in PRECISIONS:
        (x,) = draw(["P"], precision, 2**20)
        tensor, array = torch.tensor(x), jax.numpy.asarray(x)
        variable = (tensor.clone().requires_grad_(), torch.ones_like(tensor))
        calls = {
            "NumPy": partial(xspecial.digamma, x),
            "CPU tensor": partial(xspecial.digamma, tensor),
            "Eager JAX": partial(waited, xspecial.digamma, array),
            "Jitted JAX": partial(waited, jax.jit(xspecial.digamma), array),
            "ours": partial(forward_and_backward, xspecial.digamma, *variable),
            "theirs": partial(forward_and_backward, torch.digamma, *variable),
        }
        times = best_times(calls, 8)
        for name, limit in [("CPU tensor", 1.2), ("Eager JAX", 1.2), ("Jitted JAX", 1.5)]:
            report(f"{name} over NumPy, {precision}", times[name] / times["NumPy"], limit)
        ratio = times["theirs"] / times["ours"]
        report(f"Forward and backward, PyTorch's over ours, {precision}", ratio, 3, at_most=False)


if __name__ == "__main__":
    main()
