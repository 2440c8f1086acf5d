"""A seeded search of many random inputs: the worst error of a function, and its share of NaN."""

import argparse
import sys
from dataclasses import replace

import numpy as np

from benchmarks.measuring import MEASURED
from tests.oracle import errors

from .record import BY_NAME, Finding, read_rows, record, write_rows

CENSUS = MEASURED / "census.csv"
BATCH = 2000


def _batch(spec, region, dtype, count, seed):
    """Return the operands that have a value, with the error of each. It is NaN for a NaN."""
    operands = replace(region, share=1).sample(dtype, count, seed)
    with np.errstate(all="ignore"):
        regular = ~spec.singular(*operands)
    operands = [x[regular] for x in operands]
    results = spec.function(*operands)
    found, answered = np.full(len(results), np.nan), ~np.isnan(results)
    if answered.any():
        rows = [x[answered] for x in operands]
        with np.errstate(all="ignore"):
            least = region.least(*rows) if region.least else 0
        found[answered] = errors(spec.oracle, rows, results[answered], None, spec.each_part, least)
    return operands, found


def census(spec, count, seed):
    """Return the number of inputs, how many gave NaN, and the worst of each region and dtype.

    Regions get inputs in proportion to their shares, and single precision a quarter of them.
    """
    cells = [(region, dtype) for region in spec.regions for dtype in region.dtypes]
    weights = np.array([r.share * (3 if np.finfo(d).bits == 64 else 1) for r, d in cells])
    total, missing, findings = 0, 0, []
    for (region, dtype), quota in zip(cells, weights / weights.sum() * count, strict=True):
        drawn, batches, worst = 0, 0, Finding(spec.kernel, dtype, region.bound, -1, ())
        while drawn < quota:
            size = int(min(BATCH, 1.2 * (quota - drawn) + 8))
            operands, found = _batch(spec, region, dtype, size, (seed << 20) + batches)
            drawn, batches = drawn + len(found), batches + 1
            missing += np.isnan(found).sum()
            for k in np.flatnonzero(np.isnan(found))[:3]:
                print(f"{dtype} {spec.kernel}{tuple(x[k].item() for x in operands)} is NaN")
            if (found > worst.error).any():
                k = np.nanargmax(found)
                worst = replace(worst, error=found[k], arguments=tuple(x[k].item() for x in operands))
        print(f"{region.name}, {drawn} inputs: {worst}", flush=True)
        total += drawn
        findings.append(worst)
    return total, missing, findings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="+", choices=BY_NAME, metavar="kernel")
    parser.add_argument("--count", type=int, default=10**6)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    failed = False
    for kernel in options.kernels:
        total, missing, findings = census(BY_NAME[kernel], options.count, options.seed)
        record(findings)
        worst = max(finding.error for finding in findings)
        rows = {row[0]: row for row in read_rows(CENSUS)}
        rows[kernel] = [kernel, total, f"{worst:.2f}", f"{missing / total:.2g}"]
        write_rows(CENSUS, ("Kernel", "Inputs", "Worst error", "Share of NaN"), sorted(rows.values()))
        failed |= missing > 0 or any(finding.error > finding.bound for finding in findings)
    return failed


if __name__ == "__main__":
    sys.exit(int(main()))
