"""Speed on one core beside SciPy, PyTorch and jitted JAX. Arguments select rows by their start."""

import os
import sys
from functools import partial

import jax
import jax.scipy.special
import numpy as np
import scipy.special
import torch

import xspecial
from tests.specs import SPECS
from tests.specs.spec import whole

from .measuring import PRECISIONS, best_times, draw, table, verdict

SIZE = 2**20
# A call whose fastest peer takes longer than this many nanoseconds an element gets fewer elements.
SLOW, SIZE_IF_SLOW = 100, 2**16


def numpy_call(module, peer, operands):
    return partial(peer, module, *operands)


def torch_call(module, peer, operands):
    tensors = [torch.from_numpy(x) if isinstance(x, np.ndarray) else x for x in operands]
    return partial(peer, module, *tensors)


def jax_call(module, peer, operands):
    static = [k for k, x in enumerate(operands) if not isinstance(x, np.ndarray)]
    arrays = [x if k in static else jax.numpy.asarray(x) for k, x in enumerate(operands)]
    jitted = jax.jit(partial(peer, module), static_argnums=static)
    return lambda: jax.block_until_ready(jitted(*arrays))


PEERS = {
    "numpy": partial(numpy_call, np),
    "scipy": partial(numpy_call, scipy.special),
    "torch": partial(torch_call, torch),
    "torch.special": partial(torch_call, torch.special),
    "jax": partial(jax_call, jax),
    "jax.numpy": partial(jax_call, jax.numpy),
    "jax.scipy": partial(jax_call, jax.scipy.special),
}
LIBRARIES = {
    "SciPy": ("numpy", "scipy"),
    "PyTorch": ("torch", "torch.special"),
    "JAX": ("jax", "jax.numpy", "jax.scipy"),
}


def nanoseconds(spec, workload, precision, size, rounds):
    operands = draw(workload.operands, precision, size)
    calls = {"ours": partial(spec.function, *operands)}
    for name in workload.peers or spec.peers:
        if name in PEERS:
            calls[name] = PEERS[name](whole(spec.peers[name]), operands)
    with np.errstate(all="ignore"):
        return {name: t / size * 1e9 for name, t in best_times(calls, rounds, 0.015).items()}


def measure(spec, workload, precision, target):
    """Return each library's nanoseconds an element, then ours and the ratio, then the verdict."""
    trial = nanoseconds(spec, workload, precision, 2**12, 2)
    size = SIZE_IF_SLOW if min(t for k, t in trial.items() if k != "ours") > SLOW else SIZE
    ns = nanoseconds(spec, workload, precision, size, 8)
    peers = [min((ns[k] for k in keys if k in ns), default="") for keys in LIBRARIES.values()]
    ratio = min(filter(None, peers)) / ns["ours"]
    return *peers, ns["ours"], ratio, verdict(ratio, target)


def main(name="cpu", highest_target=np.inf):
    # JAX sizes its pool from the affinity, on first use.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    torch.set_num_threads(1)
    jax.config.update("jax_enable_x64", True)
    selected = tuple(sys.argv[1:])
    heading = "Call", "Precision", *LIBRARIES, "xspecial", "Ratio", "Target"
    with table(name, *heading, subset=bool(selected)) as add_row:
        for spec in SPECS:
            for workload in spec.workloads:
                if workload.label.startswith(selected or ""):
                    for precision, target in zip(PRECISIONS, workload.targets, strict=True):
                        cells = measure(spec, workload, precision, min(target, highest_target))
                        add_row(workload.label, precision, *cells)


if __name__ == "__main__":
    main()
