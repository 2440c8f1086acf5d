"""Error against Arb beside SciPy, PyTorch and JAX, on the same inputs. Arguments select kernels."""

import sys
from contextlib import suppress

import jax
import numpy as np

from tests.oracle import errors, exact_values
from tests.specs import BY_KERNEL
from tests.specs.spec import COMPLEX, REAL

from .cpu import LIBRARIES, PEERS
from .measuring import table

SAMPLES = 300
KERNELS = [
    *("digamma", "trigamma", "polygamma", "zeta", "gammaln", "betaln", "erf", "log_ndtr", "ndtri"),
    *("i0e", "expit", "gammainc", "betainc", "pow", "log1p"),
]
# The inputs that are kept. On the others a peer's time grows with the value, without bound.
AFFORDABLE = {
    "trigamma": lambda x: x.real > -1e4,
    "polygamma": lambda n, x: x.real > -1e4,
    "zeta": lambda s, q: q > -1e4,
    "gammainc": lambda a, x: a < 1e8,
}


def inputs(spec, region, dtype):
    operands = region.sample(dtype, SAMPLES, seed=1)
    kept = ~spec.singular(*operands) & AFFORDABLE.get(spec.kernel, lambda *_: True)(*operands)
    return [x[kept] for x in operands]


def peer_results(spec, key, operands):
    def call(*arguments):
        return np.asarray(PEERS[key](spec.peers[key], arguments)())

    if spec.kernel == "polygamma" and key.startswith("torch"):  # which takes one order a call
        n, x = operands
        return np.concatenate([call(order, x[[k]]) for k, order in enumerate(n.tolist())])
    # One shape, so that JAX compiles once.
    size = len(operands[0])
    return call(*(np.resize(x, max(size, SAMPLES)) for x in operands))[:size]


def worst_errors(spec, region, operands):
    """Return our worst error, then each library's, or "" if it does not take these operands."""
    ours = spec.function(*operands)
    rows = list(zip(*(x.tolist() for x in operands), strict=True))
    truths = exact_values(spec.oracle, rows)
    least = np.broadcast_to(region.least(*operands) if region.least else 0.0, len(rows))

    def worst(results):
        places, rounded = np.arange(len(rows)), results.astype(ours.dtype)
        return float(errors(truths.__getitem__, [places], rounded, least=least).max())

    found = [worst(ours)]
    for keys in LIBRARIES.values():
        found.append("")
        for key in spec.peers.keys() & keys:
            with suppress(TypeError, ValueError, NotImplementedError):
                found[-1] = worst(peer_results(spec, key, operands))
    return found


def main(*kernels):
    jax.config.update("jax_enable_x64", True)
    np.seterr(all="ignore")
    heading = "Kernel", "Region", "Dtype", "Samples", "xspecial", *LIBRARIES
    with table("peer_accuracy", *heading, subset=bool(kernels)) as add_row:
        for spec in map(BY_KERNEL.get, kernels or KERNELS):
            for region in spec.regions:
                for dtype in region.dtypes if region.dtypes in (REAL, COMPLEX) else ():
                    operands = inputs(spec, region, dtype)
                    if size := len(operands[0]):
                        found = worst_errors(spec, region, operands)
                        add_row(spec, region.name, dtype, size, *found)


if __name__ == "__main__":
    main(*sys.argv[1:])
