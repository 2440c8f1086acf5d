"""A hunt for inputs on which a function is slow. Arguments select workloads by their start.

One operand of a workload at a time is replaced, and the worst case of each kind is recorded.
"""

import multiprocessing
import os
import signal
import sys
import time
import warnings
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy.special

import xspecial
from tests.specs import SPECS
from tests.specs.spec import whole

from .measuring import PRECISIONS, draw, table, verdict

SIZE = 2**13
# A timing is of as many elements as take about this long.
SECONDS = 5e-4
CONSTANTS = (0, 0.5, 1, 2, 5, 30, -1, np.inf)
# Powers of ten. A band runs from one to ten times that.
USUAL_BANDS, FAR_BANDS = (-8, -3, -1, 0, 1, 2, 3, 4), (-310, -300, -100, -20, 8, 20, 37, 100, 300)
# This many nanoseconds are lost in the noise of so short a timing.
NOISE = 1.5
# A case that has no peer is slow if it takes this many times as long as the workload.
STEEP = 30
# The ratios to be reached off a workload, where that is not 1.
FLOORS = {"hypergeometric": 0.25, "struve": 0.25, "wright": 0.25}
FLOORS |= dict.fromkeys(("incomplete_gamma", "incomplete_beta", "noncentral"), 0.5)


@dataclass(frozen=True)
class Case:
    name: str
    operands: list
    is_usual: bool = True


def replacements(x, has_others):
    """Yield a name, a stand-in for the operand x, and whether that is usual."""
    if x.dtype.kind == "i":
        for value in (0, 1, 2, 5, 30, 300):
            yield f"= {value}", x.dtype.type(value), True
        return
    for value in CONSTANTS:
        yield f"= {value}", x.dtype.type(value) if has_others else np.full_like(x, value), True
    yield "whole", np.round(x), True
    yield "halves", np.floor(x.real).astype(x.dtype) + 0.5, True
    yield "sorted", np.sort(x), True
    spread = 10 ** np.random.default_rng(0).random(len(x))
    directions = {"": 1, "-": -1}
    if x.dtype.kind == "c":
        directions |= {"i ": 1j, "a ring of ": np.exp(1j * np.angle(x))}
    for power in USUAL_BANDS + FAR_BANDS:
        for prefix, direction in directions.items():
            band = (spread * direction * 10.0**power).astype(x.dtype)
            if np.all(np.isfinite(band) & (band != 0)):
                yield f"from {prefix}1e{power}", band, power in USUAL_BANDS


def cases_of(names, operands):
    arrays = [k for k, x in enumerate(operands) if isinstance(x, np.ndarray)]
    for k in arrays:
        for name, x, is_usual in replacements(operands[k], len(arrays) > 1):
            yield Case(f"{names[k]} {name}", [*operands[:k], x, *operands[k + 1 :]], is_usual)
        if len(arrays) > 1:
            alone = [x[0] if j in arrays and j != k else x for j, x in enumerate(operands)]
            yield Case(f"scalars beside {names[k]}", alone)


def first(count, operands):
    return [x[:count] if isinstance(x, np.ndarray) else x for x in operands]


def nanoseconds(function, operands):
    def seconds(size):
        parts = first(size, operands)
        start = time.perf_counter()
        function(*parts)
        return time.perf_counter() - start

    size = 2
    # Two elements cost as much as a whole vector, so they must be very slow to be enough.
    while (taken := seconds(size)) < SECONDS * (8 if size == 2 else 1) and size < SIZE:
        size = min(size * 8, SIZE)
    repeats = [seconds(size) for _ in range(2 if taken < 20 * SECONDS else 0)]
    return min([taken, *repeats]) / size * 1e9


def kinds_of(peer, cases):
    """Return what the peer makes of each case. It hangs on some, so a child process tries them."""
    kinds = "Untried", None, "Trivial", "Ordinary"
    outcomes = multiprocessing.RawArray("b", len(cases))

    def try_the_rest():
        for k, case in enumerate(cases):
            if not outcomes[k]:
                outcomes[k] = kinds.index(None)
                signal.alarm(1)
                with suppress(ValueError):
                    sizes = abs(np.array(peer(*first(256, case.operands))))
                    if not np.isnan(sizes).all():
                        is_trivial = np.isin(sizes[sizes >= 0], (0, 0.5, 1, np.inf)).all()
                        outcomes[k] = kinds.index("Trivial" if is_trivial else "Ordinary")

    while not all(outcomes):
        child = multiprocessing.get_context("fork").Process(target=try_the_rest)
        child.start()
        child.join()
    return [kinds[outcome] for outcome in outcomes]


def slower_than(peer, function, cases):
    """Yield the kind and the name of each such case, the peer's time and ours."""
    for case, kind in zip(cases, kinds_of(peer, cases), strict=True):
        if kind:
            theirs = nanoseconds(peer, case.operands)
            # The second timing is only for a case that the first has accused.
            if all((ours := nanoseconds(function, case.operands)) > theirs + NOISE for _ in "12"):
                yield kind, case.name, theirs, ours


def steep(function, operands, cases):
    """Yield each case that is much slower than the workload, and its time."""
    most = STEEP * nanoseconds(function, operands)
    for case in cases:
        if all((taken := nanoseconds(function, case.operands)) > most for _ in "12"):
            yield case, taken


def hunt(spec, workload, precision):
    """Yield the kind and the name of each slow case, the peer's time if it has one, and ours."""
    function, operands = whole(spec.function), draw(workload.operands, precision, SIZE)
    names = [*spec.parameters, "n"]
    cases = list(cases_of(names, operands))
    usual = [case for case in cases if case.is_usual]
    for library, module in (("scipy", scipy.special), ("numpy", np)):
        if library in (workload.peers or spec.peers):
            yield from slower_than(partial(whole(spec.peers[library]), module), function, usual)
            break
    for case, taken in steep(function, operands, [case for case in cases if not case.is_usual]):
        yield "Extreme", case.name, "", taken
    for k, x in enumerate(operands):
        if isinstance(x, np.ndarray) and x.dtype.kind != "i" and spec.has_derivative((k,)):
            slope = xspecial.derivative(function, argnum=k)
            with suppress(TypeError, ValueError):  # not holomorphic, or not differentiable in k
                for case, taken in steep(slope, operands, cases):
                    kind = "Slope" if case.is_usual else "Extreme slope"
                    yield kind, f"{case.name}, in {names[k]}", "", taken


def workloads():
    """Yield the first real and the first complex workload of each function."""
    for spec in SPECS:
        chosen = {}
        for workload in spec.workloads:
            is_complex = any(map(np.iscomplexobj, draw(workload.operands, "float64", 1)))
            chosen.setdefault(is_complex, workload)
        yield from ((spec, workload) for workload in chosen.values())


def rows_of(spec, workload, precision):
    by_kind = defaultdict(list)
    for kind, *found in hunt(spec, workload, precision):
        by_kind[kind].append(found)
        print("   ", kind, *found, file=sys.stderr)
    for kind, found in by_kind.items():
        name, theirs, ours = min(found, key=lambda row: (row[1] or 1) / row[2])
        ratio = theirs and theirs / ours
        floor = FLOORS.get(spec.compiled.family, 1)
        target = verdict(ratio, floor) if kind == "Ordinary" else ""
        yield workload.label, precision, kind, len(found), name, theirs, ours, ratio, target


def main():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xspecial.set_num_threads(1)
    warnings.simplefilter("ignore")
    selected = tuple(sys.argv[1:])
    heading = "Call", "Precision", "Kind", "Slow cases", "Worst", "SciPy", "xspecial", "Ratio"
    with table("cliffs", *heading, "Target", subset=bool(selected)) as add_row:
        for spec, workload in workloads():
            if workload.label.startswith(selected or ""):
                for precision in PRECISIONS:
                    for row in rows_of(spec, workload, precision):
                        add_row(*row)


if __name__ == "__main__":
    main()
