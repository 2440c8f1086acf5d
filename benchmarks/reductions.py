"""The reductions on one core beside SciPy, PyTorch and jitted JAX. Arguments select functions."""

import os
import sys
from functools import partial
from itertools import product

import jax
import numpy as np
import scipy.special
import torch

import xspecial

from .measuring import PRECISIONS, best_times, draw, table, verdict

SIZE = 2**20
LAYOUTS = [((SIZE,), 0), ((1024, 1024), 1), ((1024, 1024), 0), ((SIZE // 8, 8), 1)]
# For NumPy's, PyTorch's and JAX's arrays.
PEERS = {
    "logsumexp": (scipy.special.logsumexp, torch.logsumexp, jax.nn.logsumexp),
    "softmax": (scipy.special.softmax, torch.softmax, jax.nn.softmax),
    "log_softmax": (scipy.special.log_softmax, torch.log_softmax, jax.nn.log_softmax),
    "logcumsumexp": (np.logaddexp.accumulate, torch.logcumsumexp, jax.lax.cumlogsumexp),
}
# The others are held to 0.9 of the fastest peer.
TWICE_SCIPY = ("logsumexp", "softmax")


def nanoseconds(name, x, axis):
    on_numpy, on_torch, on_jax = PEERS[name]
    jitted, array = jax.jit(partial(on_jax, axis=axis)), jax.numpy.asarray(x)
    calls = {
        "xspecial": partial(getattr(xspecial, name), x, axis),
        "scipy": partial(on_numpy, x, axis),
        "torch": partial(on_torch, torch.from_numpy(x), axis),
        "jax": lambda: jitted(array).block_until_ready(),
    }
    return {peer: t / SIZE * 1e9 for peer, t in best_times(calls, seconds=0.04).items()}


def main():
    # JAX sizes its pool from the affinity, on first use.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    torch.set_num_threads(1)
    jax.config.update("jax_enable_x64", True)
    times = "SciPy", "PyTorch", "JAX", "xspecial"
    heading = "Call", "Shape", "Axis", "Precision", *times, "Ratio to SciPy", "Ratio", "Target"
    with table("reductions", *heading, subset=bool(sys.argv[1:])) as add_row:
        for name, (shape, axis), precision in product(sys.argv[1:] or PEERS, LAYOUTS, PRECISIONS):
            ns = nanoseconds(name, draw(["Y"], precision, SIZE)[0].reshape(shape), axis)
            ours = ns.pop("xspecial")
            ratios = ns["scipy"] / ours, min(ns.values()) / ours
            met = verdict(ratios[0], 2) if name in TWICE_SCIPY else verdict(ratios[1], 0.9)
            target = f"{met} of {'SciPy' if name in TWICE_SCIPY else 'the fastest'}"
            layout = " x ".join(map(str, shape)), axis
            add_row(f"{name}(Y)", *layout, precision, *ns.values(), ours, *ratios, target)


if __name__ == "__main__":
    main()
