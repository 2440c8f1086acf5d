"""The error and speed of the Legendre functions whose results have leading axes."""

import os
import sys
from functools import partial

import numpy as np
import scipy.special

import xspecial
from tests.specs.harmonics_tables import FAMILIES, SIZES

from .measuring import PRECISIONS, best_times, draw, table, verdict

POINTS = 10**5
# The name, the operands and the ratio to SciPy to be reached.
CALLS = [
    ("legendre_p_all", (8, "-1..1"), 5),
    ("assoc_legendre_p_all", (8, 8, "-1..1"), 5),
    ("sph_legendre_p_all", (8, 8, "0..3.14"), 5),
    ("sph_harm_y_all", (8, 8, "0..3.14", "0..6.28"), 5),
    ("legendre_p", ("K", "-1..1"), 2),
    ("assoc_legendre_p", (10, "K", "-1..1"), 3),
    ("sph_legendre_p", (10, "K", "0..3.14"), 3),
]


def accuracy(samples=400):
    heading = "Function", "Case", "Bound", "Single", "Double", "First", "Second"
    with table("table_accuracy", *heading) as add_row:
        for is_table in (False, True):
            for family in FAMILIES:
                single, double = (
                    np.max(
                        [
                            family.worst_errors(
                                is_table, s, dtype, min(samples, 120_000 // s[0]), 1
                            )
                            for s in SIZES
                        ],
                        0,
                    )
                    for dtype in family.dtypes
                )
                found = single[0], double[0], *np.maximum(single, double)[1:]
                name = family.name + "_all" * is_table
                add_row(name, family.label, family.bound, *(f"{error:.2f}" for error in found))


def speed():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    heading = "Function", "Operands", "Precision", "SciPy", "xspecial", "Ratio", "Target"
    with table("table_speed", *heading) as add_row:
        for name, distributions, target in CALLS:
            for precision in PRECISIONS:
                operands = draw(distributions, precision, POINTS)
                calls = {m: partial(getattr(m, name), *operands) for m in (scipy.special, xspecial)}
                theirs, ours = (t / POINTS * 1e9 for t in best_times(calls, 8).values())
                listed = ", ".join(map(str, distributions)).replace("K", "0...10")
                ratio = theirs / ours
                add_row(name, listed, precision, theirs, ours, ratio, verdict(ratio, target))


if __name__ == "__main__":
    for name in sys.argv[1:] or ("accuracy", "speed"):
        {"accuracy": accuracy, "speed": speed}[name]()
