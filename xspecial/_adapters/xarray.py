"""The backend for xarray, which aligns the labels and sends the data to its own backend."""

from collections.abc import Sequence
from typing import Any

import xarray

from .._signature import FUNCTIONS, Signature


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    signature.refuse_out(out)
    join = xarray.get_options()["arithmetic_join"]
    return xarray.apply_ufunc(
        lambda *data: FUNCTIONS[signature.kernel.name](*data, None),
        *operands,
        join=join,
        dataset_join=join,
        dask="allowed",
    )
