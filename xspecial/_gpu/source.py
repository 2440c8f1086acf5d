"""Assemble one self-contained CUDA source from the headers that the CPU compiles."""

import re
from functools import cache
from pathlib import Path

from .._kernels import ORDER, Kernel
from .layout import Variant

ENTRY = "xspecial_entry"
BLOCK = 256
HEADERS = Path(__file__).parents[1] / "_kernels"
_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)


def _cpp_type(dtype: str) -> str:
    """Return lane/storage.h's name for a dtype."""
    irregular = {ORDER: "Order", "bool": "b8", "bfloat16": "bf16"}
    return irregular.get(dtype) or dtype[0] + re.sub(r"\D", "", dtype)


@cache
def joined_headers(header: str) -> str:
    seen: set[Path] = set()

    def expand(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        text = path.read_text(encoding="utf-8").replace("#pragma once\n", "")
        return _INCLUDE.sub(lambda match: expand(HEADERS / match[1]), text)

    return expand(HEADERS / header) + expand(Path(__file__).with_name("entry.h"))


def entry_point(kernel: Kernel, loop: int, variant: Variant, name: str) -> str:
    computed = (*kernel.loops[loop].inputs, kernel.loops[loop].output)
    *inputs, output = (
        f"Operand<{k}, {_cpp_type(stored)}, {_cpp_type(computed[k])}, Access::{access}>"
        for k, (stored, access) in enumerate(variant.operands)
    )
    opening = f"flat_loop<{variant.pack}, " if variant.pack else "strided_loop<"
    # Rare slow paths would otherwise set the register count, and with it the occupancy.
    resident_blocks = 2 if any("complex" in dtype for dtype in computed) else 4
    return f"""
extern "C" __global__ void __launch_bounds__({BLOCK}, {resident_blocks})
{name}(const xs::Launch<{len(computed)}, {variant.rank}> launch) {{
  using namespace xs;
  {opening}{", ".join([output, *inputs])}>(
      launch, [](auto... x) {{ return xs::kernel::{kernel.name}(x...); }});
}}
"""


def assemble(kernel: Kernel, loop: int, variant: Variant) -> str:
    return joined_headers(kernel.header) + entry_point(kernel, loop, variant, ENTRY)
