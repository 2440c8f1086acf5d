"""Errors against Arb, from a process of its own: no signal handler can interrupt Arb."""

import multiprocessing
import signal
import time
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress

import numpy as np

from tests.oracle import exact_values, ulp_errors

from .record import BY_NAME, least_size

# Seconds of CPU after which one evaluation counts as hung.
PATIENCE = 1.0


def _errors(kernel, dtype, operands, results, seconds):
    spec, truths = BY_NAME[kernel], {}
    start = time.process_time()
    for k, row in enumerate(zip(*(x.tolist() for x in operands), strict=True)):
        signal.setitimer(signal.ITIMER_PROF, PATIENCE)  # Its signal ends this process.
        with suppress(ArithmeticError, ValueError), np.errstate(all="ignore"):
            truths[k] = exact_values(spec.oracle, [row], spec.each_part)[0]
        if time.process_time() > start + seconds:
            break
    found, settled = np.full(k + 1, np.nan), list(truths)
    if not settled:
        return found, time.process_time() - start
    # Arb may not settle a scale either.
    with suppress(ArithmeticError, ValueError):
        least = least_size(spec, dtype, [x[settled] for x in operands])
        info = np.finfo(results.dtype)
        found[settled] = ulp_errors(
            results[settled], [*truths.values()], info, spec.each_part, least
        )
    return found, time.process_time() - start


def _worker():
    """A server forks it, with the specs loaded and none of the caller's threads."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    return ProcessPoolExecutor(1, context)


class Judge:
    def __init__(self):
        self._pool = _worker()
        self._spent = 0.0
        self.judged = self.unsettled = self.hung = 0

    def close(self):
        self._pool.shutdown()

    def clock(self):
        """Return the CPU time of both processes."""
        return time.process_time() + self._spent

    def errors(self, kernel, dtype, operands, results, seconds):
        """Return errors for as many leading rows as time allows; NaN where Arb cannot tell."""
        try:
            job = self._pool.submit(_errors, kernel, dtype, operands, results, seconds)
            found, spent = job.result()
        except BrokenProcessPool:
            self.close()
            self._pool = _worker()
            self.hung += 1
            found, spent = np.empty(0), PATIENCE
        self._spent += spent
        self.judged += np.count_nonzero(~np.isnan(found))
        self.unsettled += np.count_nonzero(np.isnan(found))
        return found
