"""Inputs, timing and tables for all the benchmarks."""

import csv
import os
import platform
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import _xspecial

MEASURED = Path(__file__).parents[1] / "docs" / "measured"
LIBRARIES = {"numpy": "NumPy", "scipy": "SciPy", "torch": "PyTorch", "jax": "JAX", "cupy": "CuPy"}
PRECISIONS = ("float32", "float64")


def _spread(rng, low, high, count):
    return np.exp(rng.uniform(np.log(low), np.log(high), count))


DISTRIBUTIONS = {
    "P": lambda rng, n: _spread(rng, 0.01, 100, n),
    "M": lambda rng, n: rng.uniform(-50, 0, n),
    "Y": lambda rng, n: rng.uniform(-3, 3, n),
    "4.1 + Y": lambda rng, n: 4.1 + rng.uniform(-3, 3, n),
    "3 Y": lambda rng, n: rng.uniform(-9, 9, n),
    "U": lambda rng, n: rng.uniform(0, 1, n),
    "50 U": lambda rng, n: rng.uniform(0, 50, n),
    "20 U": lambda rng, n: rng.uniform(0, 20, n),
    "5 Y": lambda rng, n: rng.uniform(-15, 15, n),
    "H": lambda rng, n: _spread(rng, 0.01, 50, n),
    "D": lambda rng, n: _spread(rng, 0.1, 100, n),
    "L": lambda rng, n: _spread(rng, 100, 1e4, n),
    "R": lambda rng, n: _spread(rng, 0.1, 50, n) * np.exp(2j * np.pi * rng.random(n)),
    "K": lambda rng, n: rng.integers(0, 11, n),
    "1 + P": lambda rng, n: 1 + _spread(rng, 0.01, 100, n),
    "Z": lambda rng, n: rng.normal(size=n) + 1j * rng.normal(size=n),
    "N": lambda rng, n: rng.integers(0, 9, n),
}


def _in_range(rng, text, count):
    """`a...b` is whole numbers, `a..b` uniform and `a:b` log-uniform."""
    low, kind, high = re.split(r"(\.\.\.?|:)", text)
    low, high = float(low), float(high)
    if kind == "...":
        return np.floor(rng.uniform(low, high + 1, count))
    return rng.uniform(low, high, count) if kind == ".." else _spread(rng, low, high, count)


def draw(operands, precision, size):
    """Replace each distribution by a sample of it, and leave scalars as they are.

    A distribution is a name, a range, or a function of a generator and a count. That returns a
    tuple of samples, for operands that depend on each other.
    """
    rng, drawn = np.random.default_rng(0), []
    dtypes = {"f": precision, "c": np.result_type(precision, np.complex64), "i": np.int32}
    for x in operands:
        if callable(x):
            drawn += x(rng, size)
        elif isinstance(x, str):
            drawn += [
                DISTRIBUTIONS[x](rng, size) if x in DISTRIBUTIONS else _in_range(rng, x, size)
            ]
        else:
            drawn += [x]
    return [x.astype(dtypes[x.dtype.kind]) if isinstance(x, np.ndarray) else x for x in drawn]


def best_times(calls, rounds=3, seconds=0.1):
    """Return each call's least time. They take turns, so that all see the same disturbances."""
    best = dict.fromkeys(calls, np.inf)
    for turn in range(rounds):
        for name, call in calls.items():
            if turn >= 3 and best[name] > 0.1:  # long calls vary little, and take most of a run
                continue
            deadline = time.perf_counter() + seconds
            while (start := time.perf_counter()) < deadline:
                call()
                best[name] = min(best[name], time.perf_counter() - start)
    return best


def verdict(value, target, at_most=False):
    met = value <= target if at_most else value >= target
    return f"{target:g}" if met else f"{target:g} (missed)"


def _read(path):
    """Return the rows below the heading."""
    return list(csv.reader(path.read_text("utf-8").splitlines()))[1:] if path.exists() else []


def _write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def _machine(device):
    """Return the hardware, and the versions of the compiler and the libraries in use."""
    cpuinfo = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    processor = f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"
    versions = [
        f"{name} {sys.modules[module].__version__}"
        for module, name in LIBRARIES.items()
        if module in sys.modules
    ]
    return [
        device or f"{processor}, {_xspecial.get_isa()}",
        ", ".join([f"compiler {_xspecial.COMPILER}", *versions]),
    ]


@contextmanager
def table(name, *heading, subset=False, device=None):
    """Yield a function that prints a row, and at the end record the rows in MEASURED/NAME.csv.

    A subset replaces only the recorded rows that have one of its first cells. machines.csv says
    where each table's rows were measured.
    """
    rows, machine = [], [name, *_machine(device)]

    def add_row(*cells):
        rows.append([f"{float(f'{c:.3g}'):g}" if isinstance(c, float) else str(c) for c in cells])
        print("|", " | ".join(rows[-1]), "|", flush=True)

    print("\n|", " | ".join(heading), "|\n" + "|---" * len(heading) + "|")
    yield add_row
    if not rows:
        return
    path, machines = MEASURED / f"{name}.csv", MEASURED / "machines.csv"
    recorded, fresh = _read(path) if subset else [], {row[0] for row in rows}
    kept = [row for row in recorded if row[0] not in fresh]
    order = list(dict.fromkeys(row[0] for row in recorded + rows))
    _write(path, [heading, *sorted(kept + rows, key=lambda row: order.index(row[0]))])
    others = [row for row in _read(machines) if row != machine and (kept or row[0] != name)]
    _write(machines, [("Table", "Machine", "Versions"), *sorted([*others, machine])])
