"""The worst error in each region against Arb. Arguments: a sample count, then kernels."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.oracle import measure
from tests.specs import SPECS

from .measuring import print_heading, print_row

# With whether each is a function in its own right, rather than a derivative or a step.
MEASURED = [
    (each, each is spec and spec.public) for spec in SPECS for each in (spec, *spec.slope_specs())
]


def rows_of(samples, index):
    """Return the name, bound and worst errors of each region in which results are rounded."""
    spec, rows = MEASURED[index][0], []
    for region in spec.regions:
        if region.bound:
            worst = [measure(spec, region, dtype, samples, seed=1) for dtype in region.dtypes]
            for dtype, (error, where) in zip(region.dtypes, worst, strict=True):
                if error > region.bound:
                    print(f"{spec.kernel}{where} in {dtype} is {error} ULP off", file=sys.stderr)
            rows.append((region.name.replace("|", "\\|"), region.bound, *(e for e, _ in worst)))
    return rows


def print_errors(name, bound, *errors):
    print_row(name, f"{bound:.10g}", *(f"{error:.2f}" for error in errors))


def main(samples=10_000, *kernels):
    chosen = [
        k for k, (s, _) in enumerate(MEASURED) if not kernels or s.kernel.split("'")[0] in kernels
    ]
    with ProcessPoolExecutor() as pool:
        found = list(zip(chosen, pool.map(partial(rows_of, int(samples)), chosen), strict=True))
    tables = sorted(((*MEASURED[k], rows) for k, rows in found if rows), key=lambda t: t[0].kernel)
    for spec, public, rows in tables:
        if public:
            print(f"\n## {spec}")
            print_heading("Region", "Bound", "Single", "Double")
            for row in rows:
                print_errors(*row)
    print("\n## Derivatives and steps")
    print_heading("Kernel", "Bound", "Single", "Double")
    for spec, public, rows in tables:
        for bound in sorted({row[1] for row in rows if not public}):
            errors = [row[2:] for row in rows if row[1] == bound]
            print_errors(spec, bound, *map(max, zip(*errors, strict=True)))
    sys.exit(any(max(errors) > bound for _, rows in found for _, bound, *errors in rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
