"""Hold every instruction set of this build to the results that record.py saved."""

import argparse
import sys

import numpy as np

import _xspecial
import xspecial
from xspecial._core.arrays import as_tuple
from xspecial._core.signature import FUNCTIONS
from xspecial._samples import describe_difference

# A reduction adds in an order that depends on the width of a vector.
REDUCTION_ULP = 4


def elementwise(recorded, stride):
    """Yield each loop's name, and what is wrong with it or None."""
    for name, function in FUNCTIONS.items():
        for index, loop in enumerate(function.signature.kernel.loops):
            *operands, expected = (
                recorded[f"{name} {index} {k}"][()] for k in range(len(loop.inputs) + 1)
            )
            operands = [x[::stride] if x.ndim else x for x in operands]
            expected = expected[..., ::stride, :]
            got = as_tuple(function(*operands, None))
            yield f"{name}{loop.inputs}", describe_difference(operands, got, expected)


def reductions(recorded):
    for key in (key for key in recorded if key.startswith("reduce ")):
        _, name, dtype, axis = key.split()
        got = getattr(xspecial, name)(recorded[f"rows {dtype}"], axis=int(axis))
        info = np.finfo(dtype)
        tolerances = REDUCTION_ULP * info.eps, REDUCTION_ULP * info.smallest_subnormal
        close = np.isclose(got, recorded[key], *tolerances, equal_nan=True)
        yield key, None if close.all() else f"{np.sum(~close)} of {close.size} differ"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference")
    parser.add_argument(
        "--isas", nargs="+", help="the sets that this CPU must support, and no more"
    )
    parser.add_argument("--stride", type=int, default=1, help="take only every nth element")
    options = parser.parse_args()
    xspecial.show_config()
    isas = _xspecial.supported_isas()
    if options.isas and tuple(options.isas) != isas:
        sys.exit(f"expected the instruction sets {options.isas}")
    recorded = dict(np.load(options.reference))
    failed = False
    for isa in isas:
        _xspecial.set_isa(isa)
        checks = {
            "elementwise": elementwise(recorded, options.stride),
            "reductions": reductions(recorded),
        }
        for kind, check in checks.items():
            results = list(check)
            faults = [f"{name}: {fault}" for name, fault in results if fault]
            agree = len(results) - len(faults)
            print(*faults, f"{isa}, {kind}: {agree} of {len(results)} agree", sep="\n")
            failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
