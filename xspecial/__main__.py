"""Print xspecial's configuration and, given a GPU, compare its bits with the CPU's."""

import argparse
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from . import _samples, get_num_threads, show_config
from ._core.arrays import as_tuple
from ._core.signature import FUNCTIONS
from ._kernels import KERNELS, Kernel

SAMPLES = 4099  # no whole number of blocks or of wide loads


def _why_no_gpu() -> str | None:
    try:
        import cupy
    except ImportError as error:
        return f"CuPy cannot be imported ({error}). The `cuda12` and `cuda13` extras install it."
    try:
        return None if cupy.cuda.runtime.getDeviceCount() else "CUDA finds no device."
    except RuntimeError as error:
        return f"CUDA finds no device ({error})."


def _faults(kernel: Kernel) -> list[str]:
    """Return a line for each loop that fails on the GPU, or differs there from the CPU."""
    import cupy

    function, faults = FUNCTIONS[kernel.name], []
    for loop in kernel.loops:
        operands = _samples.operands(loop, SAMPLES, np.random.default_rng(0))
        try:
            moved = [cupy.asarray(x) if np.ndim(x) else x for x in operands]
            results = as_tuple(function(*moved, None))
            on_gpu = function.signature.results([y.get() for y in results])
        except (RuntimeError, MemoryError) as error:
            fault: str | None = f"{type(error).__name__}: {error}"
        else:
            fault = _samples.describe_difference(operands, on_gpu, function(*operands, None))
        if fault:
            faults.append(f"{kernel.name}({', '.join(loop.inputs)}): {fault}")
    return faults


def _compare(kernels: Sequence[Kernel]) -> int:
    """Return the number of faulty loops."""
    print(f"\nComparing GPU 0 with the CPU, on {SAMPLES} inputs for each loop.")
    print("The first run compiles every loop, which can take minutes.", flush=True)
    faulty = 0
    # NVRTC releases the GIL.
    with ThreadPoolExecutor(get_num_threads()) as executor:
        for kernel, faults in zip(kernels, executor.map(_faults, kernels), strict=True):
            print("\n".join(faults) or f"{kernel.name}: same bits", flush=True)
            faulty += len(faults)
    loops = sum(len(kernel.loops) for kernel in kernels)
    print(f"{loops - faulty} of {loops} loops have the CPU's bits.")
    return faulty


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m xspecial",
        description=__doc__,
        epilog="The exit status is 1 if any bits differ. CUDA_VISIBLE_DEVICES chooses the GPU.",
    )
    parser.add_argument("names", nargs="*", metavar="kernel", help="compare only these kernels")
    parser.add_argument(
        "--derivatives",
        action="store_true",
        help="add the kernels behind derivatives, which are the slowest to compile",
    )
    options = parser.parse_args(arguments)
    known = [name for name, kernel in KERNELS.items() if kernel.family != "probes"]
    usual = sorted(name for name in known if KERNELS[name].public or options.derivatives)
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no kernel named {unknown[0]!r}; choose from {', '.join(usual)}")
    why_not = _why_no_gpu()
    show_config()
    if why_not:
        print(f"\nThere is no GPU to compare with the CPU: {why_not}")
        return 0
    return 1 if _compare([KERNELS[name] for name in options.names or usual]) else 0


if __name__ == "__main__":
    sys.exit(main())
