"""Run CUDA source on the host."""

import ctypes
import hashlib
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

SHIM = Path(__file__).with_name("host_shim.h")
BUILT = Path(__file__).parents[2] / "build" / "host-kernels"
OPTIONS = [
    "-std=c++17",
    "-O0",  # compiling takes far longer than running
    "-ffp-contract=off",
    "-fno-strict-aliasing",
    "-shared",
    "-fPIC",
    "-fvisibility=hidden",  # or the libraries would share their static variables
    "-w",
]
# A GPU faults on a misaligned load, and x86 would not.
OUR_OPTIONS = ("-D__CUDACC_RTC__", "-fsanitize=alignment", "-fsanitize-undefined-trap-on-error")
OUR_ENTRIES = re.compile(r"^(xspecial_\w+)\(const xs::Launch", re.MULTILINE)


@cache
def _library(source, entries, options):
    # Macros for the source alone must come after the shim's standard headers.
    macros = "".join(f"#define {option[2:]}\n" for option in options if option.startswith("-D"))
    flags = [*OPTIONS, *(option for option in options if not option.startswith("-D"))]
    text = SHIM.read_text() + macros + source
    for name in entries:
        text += f"""
extern "C" __attribute__((visibility("default")))
void launch_{name}(unsigned grid, unsigned block, void** arguments, unsigned first) {{
  shim_in_full = {f"{name}_in_full" if f" {name}_in_full(" in source else "nullptr"};
  shim_launch({name}, grid, block, arguments, first);
}}"""
    library = BUILT / f"{hashlib.sha256(repr((text, flags)).encode()).hexdigest()}.so"
    if not library.exists():
        BUILT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=BUILT) as scratch:
            command = ["c++", *flags, "-x", "c++", "-", "-o", f"{scratch}/kernel.so"]
            subprocess.run(command, input=text, text=True, check=True)
            Path(scratch, "kernel.so").replace(library)
    return ctypes.CDLL(str(library))


@cache
def _our_entries(source):
    return tuple(OUR_ENTRIES.findall(source))


def build(source, entry, options=OUR_OPTIONS):
    """Return launch(grid, block, arguments, first block); `arguments` is as for cuLaunchKernel."""
    launch = _library(source, _our_entries(source) or (entry,), options)[f"launch_{entry}"]
    launch.argtypes = [ctypes.c_uint, ctypes.c_uint, ctypes.c_void_p, ctypes.c_uint]
    launch.restype = None
    return launch
