"""Inputs, timing and tables for all the benchmarks."""

import time

import numpy as np

PRECISIONS = ("float32", "float64")
DISTRIBUTIONS = {
    "P": lambda rng, n: np.exp(rng.uniform(np.log(0.01), np.log(100), n)),
    "M": lambda rng, n: rng.uniform(-50, 0, n),
    "Y": lambda rng, n: rng.uniform(-3, 3, n),
    "4.1 + Y": lambda rng, n: 4.1 + rng.uniform(-3, 3, n),
    "3 Y": lambda rng, n: rng.uniform(-9, 9, n),
    "U": lambda rng, n: rng.uniform(0, 1, n),
    "1 + P": lambda rng, n: 1 + np.exp(rng.uniform(np.log(0.01), np.log(100), n)),
    "Z": lambda rng, n: rng.normal(size=n) + 1j * rng.normal(size=n),
    "N": lambda rng, n: rng.integers(0, 9, n),
}


def draw(operands, precision, size):
    """Replace each distribution's name by a sample of it."""
    rng = np.random.default_rng(0)

    def sample(name):
        x = DISTRIBUTIONS[name](rng, size)
        dtypes = {"f": precision, "c": np.result_type(precision, np.complex64), "i": np.int32}
        return x.astype(dtypes[x.dtype.kind])

    return [sample(x) if isinstance(x, str) else x for x in operands]


def best_times(calls, rounds=3, seconds=0.1):
    """Return each call's least time. They take turns, so that all see the same disturbances."""
    best = dict.fromkeys(calls, np.inf)
    for _ in range(rounds):
        for name, call in calls.items():
            deadline = time.perf_counter() + seconds
            while (start := time.perf_counter()) < deadline:
                call()
                best[name] = min(best[name], time.perf_counter() - start)
    return best


def verdict(value, target, at_most=False):
    met = value <= target if at_most else value >= target
    return f"{target:g}" if met else f"{target:g} (missed)"


def print_row(*cells):
    print(
        "|",
        " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def print_heading(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")
