"""Climb toward the inputs with the worst errors against Arb, from each region of a spec."""

import argparse
import sys
from dataclasses import replace

import numpy as np

from .judge import Judge
from .moves import columns, mutate, parts
from .record import BY_NAME, Finding, record
from .suspects import against_double, against_neighbours

DEFAULT = ("digamma", "trigamma", "gammaln", "erf", "polygamma", "zeta", "pow")
SINGLE = ("float32", "complex64")
# The shares of the time: in single precision, nearly all suspects are guilty.
WEIGHTS = {"float32": 1, "complex64": 1, "float64": 2, "complex128": 2}
SURVIVORS = 48
LEAST_ROUNDS = 8


def _as_points(operands):
    return np.asarray(np.rec.fromarrays(operands)).view([("", x.dtype) for x in operands])


def _regular(spec, points):
    points = points[np.all([np.isfinite(part) for part in parts(points)], axis=0)]
    for excluded in filter(None, (spec.singular, spec.exempt)):
        points = points[~excluded(*columns(points))]
    return points


def _brood(rng, fresh, worst, keep_signs):
    """Return samples, mutants of those, and as many mutants of the worst points so far."""
    strays = mutate(rng, fresh, keep_signs)
    parents = (
        worst[(len(worst) * rng.random(2 * len(fresh)) ** 2).astype(int)] if len(worst) else strays
    )
    return np.concatenate([fresh, strays, mutate(rng, parents, keep_signs)])


def _queue(rng, spec, dtype, brood):
    """Alternate the chief suspects with points at random, which catch what no estimate shows."""
    if dtype in SINGLE:
        points, suspicion = against_double(spec, brood)
    else:
        points, suspicion = against_neighbours(spec, brood, rng)
    ranked = points[np.argsort(-suspicion)]
    queue = np.stack([ranked, rng.permutation(brood)], 1).ravel()[:4096]
    first = np.unique(queue.view(f"V{queue.itemsize}"), return_index=True)[1]
    return _regular(spec, queue[np.sort(first)])


def climb(spec, region, dtype, seconds, judge, rng):
    """Return the worst finding reached from a region, or None if Arb settled nothing in time."""
    # Where a dtype has several bounds, orders and signs tell which one holds.
    keep_signs = len({r.bound for r in spec.regions if dtype in r.dtypes}) > 1
    samples = _as_points(replace(region, share=1).sample(dtype, 1024, int(rng.integers(2**32))))
    worst, errors, size = samples[:0], np.empty(0), 64
    deadline, stint = judge.clock() + seconds, min(seconds / LEAST_ROUNDS / 2, 0.05)
    while (start := judge.clock()) < deadline:
        brood = _regular(spec, _brood(rng, rng.choice(samples, size), worst, keep_signs))
        queue = _queue(rng, spec, dtype, brood) if len(brood) else brood
        # Screening gets as much time as judging.
        size = max(16, int(size * min(4, stint / (judge.clock() - start))))
        if len(queue):
            operands = columns(queue)
            found = judge.errors(spec.kernel, dtype, operands, spec.function(*operands), stint)
            worst, errors = np.concatenate([worst, queue[: len(found)]]), np.append(errors, found)
            # Equal errors are nearly always from one point, or from its mirror images.
            order = np.unique(-errors, return_index=True)[1]
            order = order[~np.isnan(errors[order])][:SURVIVORS]
            worst, errors = worst[order], errors[order]
    if not len(worst):
        return None
    return Finding(spec.kernel, dtype, region.bound, errors[0].item(), worst[0].item())


def search(spec, seconds, judge, rng):
    """Return the worst finding for each dtype and bound."""
    starts = [(r, d) for r in spec.regions for d in r.dtypes if r.bound and d in WEIGHTS]
    total = sum(WEIGHTS[dtype] for _, dtype in starts)
    with np.errstate(all="ignore"):
        found = [climb(spec, r, d, seconds * WEIGHTS[d] / total, judge, rng) for r, d in starts]
    worst = {f.key: f for f in sorted(filter(None, found), key=lambda f: f.error)}
    return [worst[key] for key in sorted(worst)]


def without_nans(spec):
    def exempt(*operands):
        is_nan = np.isnan(spec.function(*operands))
        return is_nan | spec.exempt(*operands) if spec.exempt else is_nan

    return replace(spec, exempt=exempt)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", default=DEFAULT, help="names as in the specs, or all")
    parser.add_argument("--seconds", type=float, default=25, help="CPU time for each kernel")
    parser.add_argument("--seed", type=int, help="by default, every run tries new inputs")
    parser.add_argument("--numbers", action="store_true", help="pass over inputs that give NaN")
    options = parser.parse_args()
    if unknown := set(options.kernels) - {*BY_NAME, "all"}:
        parser.error(f"no spec is named {', '.join(unknown)}; choose from {', '.join(BY_NAME)}")
    rng, judge, failed = np.random.default_rng(options.seed), Judge(), False
    for kernel in BY_NAME if "all" in options.kernels else options.kernels:
        spec = without_nans(BY_NAME[kernel]) if options.numbers else BY_NAME[kernel]
        findings = search(spec, options.seconds, judge, rng)
        for finding in findings:
            print(finding, flush=True)
            failed |= finding.error > finding.bound
        record(findings)
    judge.close()
    print(f"Arb judged {judge.judged}, could not settle {judge.unsettled}, hung on {judge.hung}")
    sys.exit(failed)


if __name__ == "__main__":
    main()
