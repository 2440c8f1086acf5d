"""A hunt for inputs on which a function is slow. Arguments select workloads by their start.

Each workload has one operand at a time replaced. Every slow case is printed, and the worst of each
kind is recorded.
"""

import os
import sys
import time
import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.special

import xspecial
from tests.specs import SPECS
from tests.specs.spec import whole

from .measuring import PRECISIONS, draw, table

SIZE = 2**13
# A timing is of as many elements as take about this long.
SECONDS = 5e-4
CONSTANTS = (0, 0.5, 1, 2, 5, 30, -1, np.inf)
# Powers of ten. A band runs from one to ten times that.
USUAL_BANDS, FAR_BANDS = (
    (-8, -3, -1, 0, 1, 2, 3, 4),
    (-310, -300, -100, -40, -20, 8, 20, 37, 100, 300),
)
# Below this many nanoseconds more than the peer, a case is lost in the noise of so short a timing.
NOISE = 1.5
# A derivative has no peer, and is slow if it takes this many times its time on the workload.
STEEP = 30


@dataclass(frozen=True)
class Case:
    name: str
    operands: list
    is_ordinary: bool = True


def replacements(x, others):
    """Yield a name, a stand-in for the operand x, and whether that is ordinary."""
    if x.dtype.kind == "i":
        for value in (0, 1, 2, 5, 30, 300):
            yield f"= {value}", x.dtype.type(value), True
        return
    for value in CONSTANTS:
        yield f"= {value}", x.dtype.type(value) if others else np.full_like(x, value), True
    yield "whole", np.round(x), True
    yield "halves", np.floor(x.real).astype(x.dtype) + 0.5, True
    yield "sorted", np.sort(x), True
    spread = 10 ** np.random.default_rng(0).random(len(x))
    directions = {"": 1, "-": -1}
    if x.dtype.kind == "c":
        directions |= {"i ": 1j, "ring ": np.exp(1j * np.angle(x))}
    for power in USUAL_BANDS + FAR_BANDS:
        for prefix, direction in directions.items():
            band = (spread * direction * 10.0**power).astype(x.dtype)
            if np.all(np.isfinite(band) & (band != 0)):
                yield f"near {prefix}1e{power}", band, power in USUAL_BANDS


def cases_of(names, operands):
    arrays = [k for k, x in enumerate(operands) if isinstance(x, np.ndarray)]
    for k in arrays:
        for name, x, is_ordinary in replacements(operands[k], len(arrays) > 1):
            yield Case(f"{names[k]} {name}", [*operands[:k], x, *operands[k + 1 :]], is_ordinary)
        if len(arrays) > 1:
            alone = [x[0] if j in arrays and j != k else x for j, x in enumerate(operands)]
            yield Case(f"scalars beside {names[k]}", alone)


def nanoseconds(function, operands):
    def seconds(size):
        parts = [x[:size] if isinstance(x, np.ndarray) else x for x in operands]
        start = time.perf_counter()
        function(*parts)
        return time.perf_counter() - start

    size = 2
    while (taken := seconds(size)) < SECONDS / 2 and size < SIZE:
        size = min(size * 8, SIZE)
    repeats = [seconds(size) for _ in range(2 if taken < 20 * SECONDS else 0)]
    return min([taken, *repeats]) / size * 1e9


def has_values(function, operands):
    results = function(*[x[:32] if isinstance(x, np.ndarray) else x for x in operands])
    return not np.isnan(results).all()


def slow_values(spec, peer, cases, floor):
    """Yield the kind, the case, the peer's time and ours. A peer that gives NaN has no time."""
    ours = whole(spec.function)
    for case in cases:
        time_taken = nanoseconds(ours, case.operands)
        # SciPy's time grows without bound with some orders and counts.
        if not case.is_ordinary:
            yield "Extreme", case, "", time_taken
        elif has_values(peer, case.operands):
            theirs = nanoseconds(peer, case.operands)
            if theirs < floor * (time_taken - NOISE):
                time_taken = min(time_taken, nanoseconds(ours, case.operands))
            if theirs < floor * (time_taken - NOISE):
                yield "Ordinary", case, theirs, time_taken


def slow_slopes(spec, names, operands, cases):
    for k, x in enumerate(operands):
        if isinstance(x, np.ndarray) and x.dtype.kind != "i" and spec.has_derivative((k,)):
            slope = xspecial.derivative(whole(spec.function), argnum=k)
            try:
                usual = nanoseconds(slope, operands)
            except (TypeError, ValueError):  # not holomorphic, or not an operand that has a slope
                continue
            for case in cases:
                if (taken := nanoseconds(slope, case.operands)) > STEEP * usual:
                    named = Case(f"{case.name}, slope in {names[k]}", [], case.is_ordinary)
                    yield "Slope" if case.is_ordinary else "Extreme slope", named, "", taken


def hunt(spec, workload, precision):
    """Return the number of ordinary cases, and the slow ones."""
    library = next((name for name in ("scipy", "numpy") if name in spec.peers), None)
    operands = draw(workload.operands, precision, SIZE)
    names = [*spec.parameters, "n"]
    cases = list(cases_of(names, operands))
    found = list(slow_slopes(spec, names, operands, cases))
    if library:
        peer = partial(whole(spec.peers[library]), np if library == "numpy" else scipy.special)
        usual = nanoseconds(whole(spec.function), operands)
        found += [
            row
            for row in slow_values(spec, peer, cases, 1)
            if row[0] == "Ordinary" or row[3] > STEEP * usual
        ]
    return sum(case.is_ordinary for case in cases), found


def workloads():
    """Yield the first real and the first complex workload of each function."""
    for spec in SPECS:
        first = {}
        for workload in spec.workloads:
            is_complex = any(map(np.iscomplexobj, draw(workload.operands, "float64", 1)))
            first.setdefault(is_complex, workload)
        yield from ((spec, workload) for workload in first.values())


def main():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    warnings.simplefilter("ignore")
    selected = tuple(sys.argv[1:])
    for spec, workload in workloads():
        if workload.label.startswith(selected or ""):
            for precision in PRECISIONS[1:] if os.environ.get("D") else PRECISIONS:
                start = time.time()
                count, found = hunt(spec, workload, precision)
                for kind, case, theirs, ours in found:
                    print(
                        workload.label,
                        precision,
                        kind,
                        case.name,
                        f"{theirs or 0:.1f}",
                        f"{ours:.1f}",
                        sep="|",
                        flush=True,
                    )
                print("#", workload.label, count, f"{time.time() - start:.1f}", flush=True)


if __name__ == "__main__":
    main()
