"""The backend for xarray, which aligns the labels and sends the data to its own backend."""

from collections.abc import Sequence
from typing import Any

import xarray

from .._signature import FUNCTIONS, Signature


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    signature.refuse_out(out)
    for parameter, x in zip(signature.parameters, operands, strict=True):
        # xarray would take a pandas object for a mapping of variables.
        if hasattr(x, "iloc"):
            raise TypeError(
                f"{signature.name}: `{parameter}` is from pandas; use its `to_xarray()`"
            )
    join = xarray.get_options()["arithmetic_join"]
    return xarray.apply_ufunc(
        lambda *data: FUNCTIONS[signature.kernel.name](*data, None),
        *operands,
        join=join,
        dataset_join=join,
        dask="allowed",
    )
