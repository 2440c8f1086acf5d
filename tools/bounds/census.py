"""A seeded search of many random inputs, for a function's worst error and its share of NaN."""

import argparse
import sys
from dataclasses import replace

import numpy as np

from benchmarks.measuring import MEASURED

from .judge import Judge
from .record import BY_NAME, Finding, read_rows, record, write_rows

CENSUS = MEASURED / "census.csv"
# An input on which Arb hangs costs its whole batch.
BATCH = 250


def _batch(judge, spec, region, dtype, count, seed):
    """Return the operands that have a value, where ours is NaN, and the errors that Arb settled."""
    operands = replace(region, share=1).sample(dtype, count, seed)
    with np.errstate(all="ignore"):
        regular = ~spec.singular(*operands)
    operands = [x[regular] for x in operands]
    results = spec.function(*operands)
    found = np.full(len(results), np.nan)
    if len(results):
        judged = judge.errors(spec.kernel, dtype, operands, results, np.inf)
        found[: len(judged)] = judged
    return operands, np.isnan(results), found


def census(judge, spec, count, seed):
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
            operands, is_nan, found = _batch(
                judge, spec, region, dtype, size, (seed << 20) + batches
            )
            found[is_nan] = np.nan
            drawn, batches = drawn + np.count_nonzero(is_nan | ~np.isnan(found)), batches + 1
            missing += is_nan.sum()
            for k in np.flatnonzero(is_nan)[:3]:
                print(f"{dtype} {spec.kernel}{tuple(x[k].item() for x in operands)} is NaN")
            if (found > worst.error).any():
                k = np.nanargmax(found)
                worst = replace(
                    worst, error=found[k], arguments=tuple(x[k].item() for x in operands)
                )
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
    failed, judge = False, Judge()
    for kernel in options.kernels:
        total, missing, findings = census(judge, BY_NAME[kernel], options.count, options.seed)
        record(findings)
        worst = max(finding.error for finding in findings)
        rows = {row[0]: row for row in read_rows(CENSUS)}
        rows[kernel] = [kernel, total, f"{worst:.2f}", f"{missing / total:.2g}"]
        write_rows(
            CENSUS, ("Kernel", "Inputs", "Worst error", "Share of NaN"), sorted(rows.values())
        )
        failed |= missing > 0 or any(finding.error > finding.bound for finding in findings)
    judge.close()
    print(f"Arb could not settle {judge.unsettled} inputs, and hung on {judge.hung}.")
    return failed


if __name__ == "__main__":
    sys.exit(int(main()))
