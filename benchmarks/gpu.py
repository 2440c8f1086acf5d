"""Speed on a GPU beside CuPy and PyTorch, and beside a plain copy.

Arguments select rows by their start, so "" selects all. By default the rows with targets of their
own run, since every row must be compiled first.
"""

import sys
from contextlib import suppress
from functools import partial
from itertools import product

import cupy
import cupyx.scipy.special
import numpy as np
import torch

import xspecial
from tests.specs import SPECS

from .measuring import PRECISIONS, best_times, draw, table, verdict

SIZE = 2**27
# The inputs repeat a sample of this size, which is far longer than a warp.
SAMPLE = 2**20
# Calls per timing, so that the launch overhead hides behind the previous kernel.
QUEUED = 4
# Many short rows, ordinary ones, a few long ones, a leading axis, and the whole array.
LINES = [((2**23, 16), 1), ((2**17, 1024), 1), ((8, 2**24), 1), ((1024, 2**17), 0), ((SIZE,), 0)]


def finished(function, *operands):
    for _ in range(QUEUED):
        function(*operands)
    cupy.cuda.Device().synchronize()


def measure(spec, workload, precision):
    """Return nanoseconds an element, by library."""
    arrays = [
        cupy.tile(cupy.asarray(x), SIZE // SAMPLE) if isinstance(x, np.ndarray) else x
        for x in draw(workload.operands, precision, SAMPLE)
    ]
    tensors = [torch.from_dlpack(x) if isinstance(x, cupy.ndarray) else x for x in arrays]
    copied = next(x for x in reversed(arrays) if isinstance(x, cupy.ndarray))
    calls = {
        "xspecial": partial(finished, spec.function, *arrays),
        "copy": partial(finished, cupy.copy, copied),
    }
    peers = {
        "cupy": (cupy, *arrays),
        "cupy.scipy": (cupyx.scipy.special, *arrays),
        "torch": (torch, *tensors),
        "torch.special": (torch.special, *tensors),
    }
    for name in workload.peers or spec.peers:
        if name in peers:
            call = partial(finished, spec.peers[name], *peers[name])
            # What a library takes on the CPU, it may lack on the GPU.
            with suppress(AttributeError, TypeError, NotImplementedError):
                call()
                calls[name.partition(".")[0]] = call
    ns = {name: t / QUEUED / SIZE * 1e9 for name, t in best_times(calls, 2, 0.01).items()}
    # The time that a copy would take to move as many bytes as the function does.
    moved = sum(getattr(x, "nbytes", 0) for x in (*arrays, spec.function(*arrays)))
    ns["copy"] *= moved / (2 * copied.nbytes)
    return ns


def is_selected(workload):
    if sys.argv[1:]:
        return workload.label.startswith(tuple(sys.argv[1:]))
    return max(workload.targets) >= 1 or workload.copy_share or workload.cupy_target > 1


def reductions(device):
    heading = "Call", "Shape", "Axis", "ns", "To CuPy", "To PyTorch", "Target"
    with table("gpu_reductions", *heading, device=device) as add_row:
        values = cupy.tile(cupy.asarray(draw("Y", "float32", SAMPLE)[0]), SIZE // SAMPLE)
        for name, (shape, axis) in product(
            ["logsumexp", "softmax", "log_softmax", "logcumsumexp"], LINES
        ):
            x = values.reshape(shape)
            calls = {
                "xspecial": partial(getattr(xspecial, name), x, axis=axis),
                "torch": partial(getattr(torch, name), torch.from_dlpack(x), axis),
            }
            if name != "logcumsumexp":
                calls["cupy"] = partial(getattr(cupyx.scipy.special, name), x, axis=axis)
            times = best_times({k: partial(finished, call) for k, call in calls.items()}, 2, 0.01)
            ours = times.pop("xspecial")
            ratios = [times[k] / ours if k in times else "" for k in ("cupy", "torch")]
            met = verdict(min(times.values()) / ours, 1)
            add_row(name, shape, axis, ours / QUEUED / SIZE * 1e9, *ratios, met)


def elementwise(device):
    ratios = "To CuPy", "Target", "To PyTorch", "Target", "Of a copy", "Target"
    with table("gpu", "Call", "Precision", "ns", *ratios, subset=True, device=device) as add_row:
        for spec in SPECS:
            for workload, precision in product(filter(is_selected, spec.workloads), PRECISIONS):
                ns = measure(spec, workload, precision)
                share = workload.copy_share if precision == "float32" else 0
                cells = []
                for name, target in [("cupy", workload.cupy_target), ("torch", 1), ("copy", share)]:
                    ratio = ns[name] / ns["xspecial"] if name in ns else ""
                    cells += [ratio, verdict(ratio, target) if ratio and target else ""]
                add_row(workload.label, precision, ns["xspecial"], *cells)
                cupy.get_default_memory_pool().free_all_blocks()
                torch.cuda.empty_cache()


def main():
    xspecial.show_config()
    device = torch.cuda.get_device_name()
    print(device, "with PyTorch", torch.__version__)
    elementwise(device)
    if not sys.argv[1:]:
        reductions(device)


if __name__ == "__main__":
    main()
