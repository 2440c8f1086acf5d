"""The benchmark of cpu.py with every library held to AVX2, which is all that many CPUs have."""

import importlib
import os

# Each library reads these when it is imported.
HELD = {
    "XSPECIAL_ISA": "avx2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
}

if __name__ == "__main__":
    os.environ |= HELD
    importlib.import_module("benchmarks.cpu").main("cpu_avx2", highest_target=1)
