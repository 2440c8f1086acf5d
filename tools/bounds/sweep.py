"""Compare every float32 input of real functions of one argument with the float64 kernel."""

import argparse
import heapq
import sys

import numpy as np

from benchmarks.measuring import MEASURED

from .record import BY_NAME, Finding, read_rows, record, write_rows

SWEEPS = MEASURED / "sweeps.csv"
DEFAULT = ("digamma", "trigamma", "gammaln", "erf")
# Small enough for all the arrays to stay in the second-level cache.
CHUNK = 2**14
CONFIRMED = 32
# The two measures of an error may differ by the float64 kernel's own, which is under 2^-24 ULP.
AGREEMENT = 1e-6
EXPONENT_BITS = 0x7FF << 52
SMALLEST_NORMAL, OVERFLOW = np.array([2.0**-126, 2.0**128]).view(np.int64)


def chunk_errors(single, double):
    """Return errors in float32 ULP. A wrong sign, of zero too, or a NaN on one side is infinite."""
    ulp = double.view(np.int64) & EXPONENT_BITS
    np.clip(ulp, SMALLEST_NORMAL, OVERFLOW, out=ulp)
    ulp -= 23 << 52
    found = single - double
    np.abs(found, out=found)
    found /= ulp.view(float)
    found[np.signbit(single) != np.signbit(double)] = np.inf
    if not np.isfinite(found.max()):
        # Infinity stands for everything from the first value that would overflow on.
        short = np.maximum(2.0**128 - double * np.sign(single), 0) / ulp.view(float)
        np.copyto(found, short, where=np.isinf(single))
        found[np.isnan(found)] = np.inf
        found[np.isnan(single) & np.isnan(double)] = 0
    return found


def worst_of_chunks(function, negative, stride):
    """Yield the worst (error, input) of each chunk of the bit patterns with one sign."""
    steps, sign = np.arange(CHUNK, dtype=np.uint32) * np.uint32(stride), negative << 31
    for first in range(0, 2**31, CHUNK * stride):
        count = -((first - 2**31) // stride)
        x = (steps[:count] + np.uint32(sign + first)).view(np.float32)
        found = chunk_errors(function(x), function(x.astype(float)))
        worst = found.argmax()
        yield found[worst].item(), x[worst].item()


def bound_on(spec, negative):
    """Return the tightest bound of the regions that reach this sign."""
    regions = [region for region in spec.regions if "float32" in region.dtypes]
    reaching = [r for r in regions if ((r.sample("float32", 999)[0] < 0) == negative).any()]
    return min(region.bound for region in reaching or regions)


def can_judge(finding):
    """Arb has no value at a pole, and no sign of zero."""
    singular = BY_NAME[finding.kernel].singular(np.float32(finding.arguments))
    return 0 < finding.error < np.inf and not singular


def sweep(spec, negative, stride):
    """Return the worst finding with one sign, once Arb has confirmed the float64 kernel there."""
    bound = bound_on(spec, negative)
    with np.errstate(all="ignore"):
        worst = heapq.nlargest(CONFIRMED, worst_of_chunks(spec.function, negative, stride))
    findings = [Finding(spec.kernel, "float32", bound, error, (x,)) for error, x in worst]
    for finding in filter(can_judge, findings):
        if finding.error <= bound and abs(finding.remeasured().error - finding.error) > AGREEMENT:
            raise ArithmeticError(f"Arb disagrees with the float64 kernel: {finding}")
    return findings[0]


def can_sweep(spec):
    if not spec.public or not any(r.bound and "float32" in r.dtypes for r in spec.regions):
        return False
    operands = spec.sample_everywhere("float32", 1)
    return len(operands) == 1 and spec.function(*operands).dtype == np.float32


def record_sweep(kernel, stride, findings):
    """A sparser sweep never replaces a denser one."""
    rows = read_rows(SWEEPS)
    if all(stride <= int(row[1]) for row in rows if row[0] == kernel):
        rows = [row for row in rows if row[0] != kernel]
        rows.append([kernel, str(stride), *(f"{finding.error:.3f}" for finding in findings)])
        write_rows(SWEEPS, ("Kernel", "Stride", "Positive", "Negative"), sorted(rows))


def main():
    known = [name for name, spec in BY_NAME.items() if "'" not in name and can_sweep(spec)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", default=DEFAULT, help="names, or all")
    parser.add_argument("--stride", type=int, default=1, help="take only every nth bit pattern")
    options = parser.parse_args()
    if unknown := set(options.kernels) - {*known, "all"}:
        parser.error(f"cannot sweep {', '.join(unknown)}; choose from {', '.join(known)}")
    if not 0 < options.stride < 2**31:
        parser.error("the stride must be positive and below 2^31")
    failed = False
    for kernel in known if "all" in options.kernels else options.kernels:
        findings = [sweep(BY_NAME[kernel], sign, options.stride) for sign in (False, True)]
        print(*findings, sep="\n", flush=True)
        failed |= any(finding.error > finding.bound for finding in findings)
        record_sweep(kernel, options.stride, findings)
        record([*filter(can_judge, findings)])
    sys.exit(failed)


if __name__ == "__main__":
    main()
