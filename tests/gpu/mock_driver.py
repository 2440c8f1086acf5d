"""Real CuPy and NVRTC over host memory: two pretend sm_90 devices, with no peer access.

CuPy's Cython modules call CUDA through function pointers that they import from its runtime and
driver wrappers, so `install` replaces those before CuPy is imported. A launch runs the cubin's
source, built by host.py, on the arguments that CuPy packed. Streams are only recorded.
"""

import ctypes
import itertools
import mmap
import os
import sys
from ctypes import c_int, c_ssize_t, c_uint, py_object
from pathlib import Path
from typing import NamedTuple

from . import host

ATTRIBUTES = {75: 9, 76: 0, 16: 132}  # compute capability's two digits, and multiprocessors


class Launched(NamedTuple):
    entry: str
    device: int
    stream: int


class Driver:
    def __init__(self):
        self.device = 0
        self.launches, self.transfers, self.waits, self.compiled, self.failures = [], [], [], [], []
        self.sources = {}
        self._handles = [None]
        self._alive = []

    def forget_calls(self):
        for record in (self.launches, self.transfers, self.waits, self.compiled):
            record.clear()

    def _handle(self, value):
        self._handles.append(value)
        return len(self._handles) - 1

    def allocate(self, size):
        memory = mmap.mmap(-1, max(size, 1))
        self._alive.append(memory)
        return ctypes.addressof(ctypes.c_char.from_buffer(memory))

    def copy(self, target, source, size):
        self.transfers.append(size)
        ctypes.memmove(target, source, size)

    def load(self, image):
        return self._handle((self.sources[image.rstrip(b"\0")], self.device))

    def find_function(self, module, entry):
        return self._handle((*self._handles[module], entry))

    def launch(self, function, grid, _gy, _gz, block, _by, _bz, _shared, stream, arguments, _extra):
        source, device, entry = self._handles[function]
        self.launches.append(Launched(entry, self.device, stream))
        try:
            assert device == self.device, "the module was loaded on another device"
            self._build(source, entry)(grid, block, arguments, 0)
        except Exception as error:  # ctypes would swallow it
            self.failures.append(error)

    def _build(self, source, entry):
        if "<cupy/carray.cuh>" not in source:
            return host.build(source, entry)
        include = Path(sys.modules["cupy"].__file__).parent / "_core" / "include"
        bundled = (include / "cupy" / "_cccl" / name for name in ("thrust", "libcudacxx", "cub"))
        options = ("-fpermissive", *(f"-I{folder}" for folder in (include, *bundled)))
        return host.build(source.replace("#include <cupy/atomics.cuh>", ""), entry, options)

    def replace(self, module, name, result, arguments, function):
        api = ctypes.pythonapi
        api.PyCapsule_GetName.restype, api.PyCapsule_GetName.argtypes = ctypes.c_void_p, [py_object]
        api.PyCapsule_New.restype, api.PyCapsule_New.argtypes = py_object, [ctypes.c_void_p] * 3
        old = module.__pyx_capi__[name]
        callback = ctypes.PYFUNCTYPE(result, *arguments)(function)
        self._alive += [old, callback]
        module.__pyx_capi__[name] = api.PyCapsule_New(callback, api.PyCapsule_GetName(old), None)
        if hasattr(module, name):
            setattr(module, name, function)

    def watch(self, nvrtc):
        """Remember which source each cubin came from."""
        create, get_cubin, by_program = nvrtc.createProgram, nvrtc.getCUBIN, {}

        def create_program(source, *rest):
            program = create(source, *rest)
            by_program[program] = source
            self.compiled.append(source)
            return program

        def cubin(program):
            image = get_cubin(program)
            self.sources[image.rstrip(b"\0")] = by_program[program]
            return image

        nvrtc.createProgram, nvrtc.getCUBIN = create_program, cubin


def install():
    assert "cupy" not in sys.modules
    from cupy_backends.cuda.api import driver as driver_api
    from cupy_backends.cuda.api import runtime

    mock = Driver()
    size, nothing, fresh = c_ssize_t, (py_object, [], lambda *_: None), itertools.count(4096, 16)
    created = (size, [], lambda *_: next(fresh))
    runtime_calls = {
        "getDevice": (c_int, [], lambda: mock.device),
        "setDevice": (py_object, [c_int], lambda device: setattr(mock, "device", device)),
        "getDeviceCount": (c_int, [], lambda: 2),
        "deviceGetAttribute": (c_int, [c_int], lambda which, *_: ATTRIBUTES.get(which, 0)),
        **dict.fromkeys(
            ["deviceCanAccessPeer", "pointerGetMemoryType", "streamIsCapturing"],
            (c_int, [], lambda *_: 0),
        ),
        **dict.fromkeys(["malloc", "hostAlloc"], (size, [size], mock.allocate)),
        **dict.fromkeys(["memcpy", "memcpyAsync"], (py_object, [size] * 3, mock.copy)),
        **dict.fromkeys(
            ["streamSynchronize", "deviceSynchronize", "eventSynchronize"],
            (py_object, [], lambda *_: mock.waits.append(mock.device)),
        ),
        **dict.fromkeys(
            ["streamCreate", "streamCreateWithFlags", "streamCreateWithPriority"], created
        ),
        **dict.fromkeys(["eventCreate", "eventCreateWithFlags"], created),
        "eventQuery": (py_object, [], lambda *_: 0),
        **dict.fromkeys(["_ensure_context", "free", "freeHost", "streamDestroy"], nothing),
        **dict.fromkeys(["eventDestroy", "eventRecord", "streamWaitEvent"], nothing),
    }
    driver_calls = {
        "moduleLoadData": (size, [py_object], mock.load),
        "moduleLoad": (size, [py_object], lambda path: mock.load(Path(path).read_bytes())),
        "moduleGetFunction": (size, [size, py_object], mock.find_function),
        "moduleUnload": nothing,
        "launchKernel": (py_object, [size, *[c_uint] * 7, *[size] * 3], mock.launch),
    }
    for module, calls in ((runtime, runtime_calls), (driver_api, driver_calls)):
        for name, call in calls.items():
            mock.replace(module, name, *call)
    os.environ["CUPY_CACHE_IN_MEMORY"] = "1"  # so that every cubin's source is seen
    import cupy

    mock.watch(cupy.cuda.nvrtc)
    return mock
