"""Threads, small calls and import time."""

import compileall
import subprocess
import sys
import timeit
from functools import partial
from itertools import chain

import scipy.special

import xspecial

from .measuring import best_times, draw, table, verdict

IMPORT_TIME = """
import time, numpy
start = time.perf_counter()
import xspecial
print(1000 * (time.perf_counter() - start))
"""


def judged(what, value, target, at_most=True):
    return what, value, f"{'at most' if at_most else 'at least'} {verdict(value, target, at_most)}"


def in_new_process(code):
    return float(subprocess.check_output([sys.executable, "-c", code]))


def on_threads(count, function, operands):
    xspecial.set_num_threads(count)
    function(*operands)


def threads():
    for label, function, names in [
        ("digamma(P)", xspecial.digamma, ["P"]),
        ("polygamma(2, M)", xspecial.polygamma, [2, "M"]),
        ("zeta(4.1 + Y, P)", xspecial.zeta, ["4.1 + Y", "P"]),
    ]:
        operands = draw(names, "float64", 2**22)
        times = best_times({n: partial(on_threads, n, function, operands) for n in (1, 2)}, 30)
        yield judged(f"Two threads against one, {label}", times[1] / times[2], 1.7, at_most=False)


def small_calls():
    for label, x in [("one float", 2.5), ("ten elements", *draw(["P"], "float64", 10))]:
        names = {"x": x, "scipy": scipy.special.digamma, **vars(xspecial)}
        statements = [
            "scipy(x)",
            "digamma(x)",
            "trigamma(x)",
            "polygamma(3, x)",
            "zeta(2.5, x)",
            "gammaln(x)",
            "pow(x, 2.5)",
        ]
        timers = {s: partial(timeit.Timer(s, globals=names).timeit, 2000) for s in statements}
        times = best_times(timers)
        for statement in statements[1:]:
            ratio = times[statement] / times["scipy(x)"]
            yield judged(f"{statement} on {label}, over SciPy's digamma", ratio, 3)


def importing():
    compileall.compile_dir(xspecial.__path__[0], quiet=1)  # as an installer does
    yield judged("Import after NumPy, ms", min(in_new_process(IMPORT_TIME) for _ in range(5)), 50)


if __name__ == "__main__":
    with table("limits", "Measure", "Value", "Target") as add_row:
        for row in chain(threads(), small_calls(), importing()):
            add_row(*row)
