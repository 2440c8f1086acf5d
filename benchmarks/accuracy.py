"""The worst error in each region against Arb. Arguments: a sample count, then kernels."""

import sys

from tests.oracle import measure
from tests.specs import SPECS

from .measuring import print_heading, print_row


def main(samples=50_000, *kernels):
    for spec in SPECS:
        if (kernels and spec.kernel not in kernels) or not any(r.bound for r in spec.regions):
            continue
        print(f"\n### {spec.kernel}")
        print_heading("Region", "Bound", "Single", "Double")
        for region in spec.regions:
            if region.bound == 0:
                continue
            worst = [measure(spec, region, dtype, int(samples), seed=1) for dtype in region.dtypes]
            print_row(
                region.name.replace("|", "\\|"),
                region.bound,
                *(f"{error:.2f}" for error, _ in worst),
            )
            for dtype, (error, where) in zip(region.dtypes, worst, strict=True):
                if error > region.bound:
                    sys.exit(f"{spec.kernel}{where} in {dtype} is {error} ULP off")


if __name__ == "__main__":
    main(*sys.argv[1:])
