"""Speed on one core beside SciPy, PyTorch and jitted JAX. Arguments select rows by their start."""

import os
import sys
from functools import partial

import jax
import jax.scipy.special
import numpy as np
import scipy.special
import torch

import _xspecial
import xspecial
from tests.specs import SPECS

from .measuring import PRECISIONS, best_times, draw, print_heading, print_row, verdict

SIZE = 2**20


def numpy_call(module, peer, operands):
    return partial(peer, module, *operands)


def torch_call(module, peer, operands):
    tensors = [torch.from_numpy(x) if isinstance(x, np.ndarray) else x for x in operands]
    return partial(peer, module, *tensors)


def jax_call(module, peer, operands):
    static = [k for k, x in enumerate(operands) if not isinstance(x, np.ndarray)]
    arrays = [x if k in static else jax.numpy.asarray(x) for k, x in enumerate(operands)]
    jitted = jax.jit(partial(peer, module), static_argnums=static)
    return lambda: jitted(*arrays).block_until_ready()


PEERS = {
    "numpy": partial(numpy_call, np),
    "scipy": partial(numpy_call, scipy.special),
    "torch": partial(torch_call, torch),
    "torch.special": partial(torch_call, torch.special),
    "jax": partial(jax_call, jax),
    "jax.numpy": partial(jax_call, jax.numpy),
    "jax.scipy": partial(jax_call, jax.scipy.special),
}


def our_call(isa, function, operands):
    _xspecial.set_isa(isa)
    function(*operands)


def main():
    # JAX sizes its pool from the affinity, on first use.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    torch.set_num_threads(1)
    jax.config.update("jax_enable_x64", True)
    # The one in use, and AVX2 too, which is what most CPUs have.
    isas = [_xspecial.get_isa(), *(["avx2"] * (_xspecial.get_isa() == "avx512"))]
    print(f"SciPy {scipy.__version__}, PyTorch {torch.__version__}, JAX {jax.__version__}")
    ours = [cell for isa in isas for cell in (f"{isa}, ns", "Ratio")]
    print_heading("Call", "Precision", "Fastest peer, ns", *ours, "Target")
    for spec in SPECS:
        for workload in spec.workloads:
            if sys.argv[1:] and not workload.label.startswith(tuple(sys.argv[1:])):
                continue
            for precision, target in zip(PRECISIONS, workload.targets, strict=True):
                operands = draw(workload.operands, precision, SIZE)
                calls = {isa: partial(our_call, isa, spec.function, operands) for isa in isas}
                for name in workload.peers or spec.peers:
                    if name in PEERS:
                        calls[name] = PEERS[name](spec.peers[name], operands)
                ns = {name: t / SIZE * 1e9 for name, t in best_times(calls, 3, 0.03).items()}
                peer = min(ns.keys() & PEERS.keys(), key=ns.get)
                cells = [cell for isa in isas for cell in (ns[isa], ns[peer] / ns[isa])]
                fastest = f"{ns[peer]:.3g} ({peer.partition('.')[0]})"
                print_row(workload.label, precision, fastest, *cells, verdict(cells[1], target))


if __name__ == "__main__":
    main()
