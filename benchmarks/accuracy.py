"""The worst error in each region against Arb. Arguments: a sample count, then kernels."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.oracle import measure
from tests.specs import SPECS

from .measuring import table

# With whether each is a function in its own right, rather than a derivative or a step.
MEASURED = [
    (each, each is spec and spec.public) for spec in SPECS for each in (spec, *spec.slope_specs())
]


def settled(spec, region, samples):
    """Return how many samples were judged, and the worst in each dtype."""
    try:
        worst = [measure(spec, region, dtype, samples, seed=1) for dtype in region.dtypes]
    except ArithmeticError as unsettled:
        if samples * region.share < 2:
            raise
        print(f"{spec.kernel}: {unsettled}; trying half as many", file=sys.stderr)
        return settled(spec, region, samples // 2)
    return max(1, int(samples * region.share)), worst


def rows_of(samples, index):
    """Return the name, size, bound and worst errors of each region where results are rounded."""
    spec, rows = MEASURED[index][0], []
    for region in spec.regions:
        if region.bound:
            size, worst = settled(spec, region, samples)
            for dtype, (error, where) in zip(region.dtypes, worst, strict=True):
                if error > region.bound:
                    print(f"{spec.kernel}{where} in {dtype} is {error} ULP off", file=sys.stderr)
            rows.append((region.name, size, region.bound, *(error for error, _ in worst)))
    return rows


def in_ulp(bound, *errors):
    return f"{bound:.10g}", *(f"{error:.2f}" for error in errors)


def main(samples=10_000, *kernels):
    chosen = [
        k for k, (s, _) in enumerate(MEASURED) if not kernels or s.kernel.split("'")[0] in kernels
    ]
    with ProcessPoolExecutor() as pool:
        found = list(zip(chosen, pool.map(partial(rows_of, int(samples)), chosen), strict=True))
    tables = sorted(((*MEASURED[k], rows) for k, rows in found if rows), key=lambda t: t[0].kernel)
    ulp, subset = ("Bound", "Single", "Double"), bool(kernels)
    with table("accuracy", "Kernel", "Region", "Samples", *ulp, subset=subset) as add_row:
        for spec, public, rows in tables:
            for name, size, *errors in rows if public else ():
                add_row(spec, name, size, *in_ulp(*errors))
    with table("derivative_accuracy", "Kernel", *ulp, subset=subset) as add_row:
        for spec, public, rows in tables:
            for bound in sorted({row[2] for row in rows if not public}):
                errors = [row[3:] for row in rows if row[2] == bound]
                add_row(spec, *in_ulp(bound, *map(max, zip(*errors, strict=True))))
    sys.exit(any(max(errors) > bound for _, rows in found for _, _, bound, *errors in rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
