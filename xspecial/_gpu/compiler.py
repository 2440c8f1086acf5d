"""Compile with NVRTC, and cache the result on disk.

CuPy's own compile step is of no use: it appends `-ftz=true`, which flushes float32 subnormals.
"""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import cupy
from cupy.cuda import nvrtc

from .source import ENTRY

OPTIONS = (
    "--std=c++17",
    "--device-as-default-execution-space",
    "--ftz=false",
    "--fmad=false",
    "--prec-div=true",
    "--prec-sqrt=true",
    "--diag-suppress=177",  # unused tables, whose warnings would bury an error
)


def compile_source(source: str, architecture: str) -> bytes:
    """Return a cubin for `sm_NN`, or PTX for `compute_NN`. It needs no GPU."""
    program = nvrtc.createProgram(source, "xspecial.cu", (), ())
    try:
        nvrtc.compileProgram(program, (*OPTIONS, f"-arch={architecture}"))
        if architecture.startswith("compute"):
            return bytes(nvrtc.getPTX(program))
        # getCUBIN takes the ELF's last byte, a zero, for a terminator.
        return bytes(nvrtc.getCUBIN(program)) + b"\0"
    except nvrtc.NVRTCError as error:
        log = nvrtc.getProgramLog(program)
        raise RuntimeError(f"NVRTC could not compile for {architecture}:\n{log}") from error
    finally:
        nvrtc.destroyProgram(program)


def architecture_for(capability: int) -> str:
    """Name the device's own architecture, or one whose PTX the driver can compile for it."""
    known = nvrtc.getSupportedArchs()
    if capability in known:
        return f"sm_{capability}"
    if capability < min(known):
        raise ValueError(
            f"NVRTC {nvrtc.getVersion()} has no code for a GPU of compute capability "
            f"{capability / 10}; install CuPy for an older CUDA"
        )
    return f"compute_{max(a for a in known if a < capability)}"


def cache_folder() -> Path:
    if chosen := os.environ.get("XSPECIAL_CACHE_DIR"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "xspecial")  # noqa: PTH111 (Path.home can raise)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _load(path: Path) -> Any:
    return cupy.RawModule(path=str(path)).get_function(ENTRY)


def load_kernel(source: str, architecture: str) -> Any:
    """Return the source's RawKernel, loaded on the current device."""
    key = _digest(repr((source, OPTIONS, architecture, nvrtc.getVersion())).encode())
    folder = cache_folder()
    # A file's name ends in the digest of its content, so that damage shows.
    with suppress(OSError):
        for path in folder.glob(f"{key}-*"):
            if path.stem == f"{key}-{_digest(path.read_bytes())}":
                return _load(path)
    image = compile_source(source, architecture)
    name = f"{key}-{_digest(image)}.{'cubin' if architecture.startswith('sm') else 'ptx'}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            Path(scratch, name).write_bytes(image)
            return _load(Path(scratch, name).replace(folder / name))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, name).write_bytes(image)
        return _load(Path(scratch, name))


def kernel_for(device: int, source: str) -> Any:
    """Return the source's RawKernel for a device, which must be the current one."""
    return load_kernel(source, architecture_for(int(cupy.cuda.Device(device).compute_capability)))
