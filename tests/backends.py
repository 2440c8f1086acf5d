"""What the tests know of each array library."""

from collections.abc import Callable
from dataclasses import dataclass

import array_api_strict as strict
import dask.array
import jax
import ml_dtypes
import numpy as np
import paddle
import pandas as pd
import torch
import xarray

import xspecial

jax.config.update("jax_enable_x64", True)


def to_torch(x):
    if x.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(x.view(np.uint16)).view(torch.bfloat16)
    return torch.from_numpy(x)


def from_torch(x):
    if x.dtype == torch.bfloat16:
        return x.view(torch.uint16).numpy().view(ml_dtypes.bfloat16)
    return x.numpy(force=True)


def to_jax(x):
    """jax.numpy.asarray would compile a program for each new shape."""
    return jax.device_put(np.array(x))


def own_slope(f, argnum):
    return xspecial.derivative(f, argnum=argnum)


def torch_slope(f, argnum):
    """Reverse mode. With a cotangent of 1 that is the conjugate of the derivative."""

    def slope(*arguments):
        y, pullback = torch.func.vjp(
            lambda x: f(*arguments[:argnum], x, *arguments[argnum + 1 :]), arguments[argnum]
        )
        return pullback(torch.ones_like(y))[0].conj()

    return slope


def jax_slope(f, argnum):
    def slope(*arguments):
        y, pullback = jax.vjp(
            lambda x: f(*arguments[:argnum], x, *arguments[argnum + 1 :]), arguments[argnum]
        )
        return pullback(jax.numpy.ones_like(y))[0]

    return slope


def to_paddle(x):
    if x.dtype == ml_dtypes.bfloat16:
        return paddle.to_tensor(np.float32(x)).astype("bfloat16")
    return paddle.to_tensor(x)


def from_paddle(x):
    return x.numpy().view(ml_dtypes.bfloat16) if x.dtype == paddle.bfloat16 else x.numpy()


def paddle_slope(f, argnum):
    def slope(*arguments):
        x = arguments[argnum]
        x.stop_gradient = False
        y = f(*arguments)
        (g,) = paddle.grad(y, x, paddle.ones_like(y), create_graph=True)
        return xspecial.conj(g) if g.is_complex() else g

    return slope


@dataclass(frozen=True)
class Backend:
    name: str
    wrap: Callable
    unwrap: Callable = np.asarray
    slope: Callable = own_slope
    compile: Callable | None = None
    lacks: tuple = ()

    def __str__(self):
        return self.name


def compile_torch(f):
    torch.compiler.reset()
    return torch.compile(f, fullgraph=True, backend="aot_eager")


UNSIGNED = ("uint16", "uint32", "uint64")
BACKENDS = [
    Backend("NumPy", np.asarray),
    Backend("PyTorch", to_torch, from_torch, torch_slope, compile_torch),
    Backend("JAX", to_jax, np.asarray, jax_slope, jax.jit, lacks=("out",)),
    Backend("Dask", lambda x: dask.array.from_array(x, chunks=700), lacks=("out",)),
    Backend(
        "array-api-strict",
        lambda x: strict.asarray(x, device=strict.Device("device1")),
        lambda x: np.from_dlpack(x.to_device(strict.Device("CPU_DEVICE"))),
        lacks=("halves", "out"),
    ),
    Backend("Paddle", to_paddle, from_paddle, paddle_slope, lacks=("out", "vjp", *UNSIGNED)),
    Backend("Masked arrays", np.ma.array),
    Backend("pandas", pd.Series, lacks=("halves", "out", "derivatives")),
    Backend("xarray", xarray.DataArray, lacks=("out", "derivatives")),
]
