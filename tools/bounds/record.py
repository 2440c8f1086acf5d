"""The worst inputs found so far, which the tests recompute and the manual shows."""

import csv
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.measuring import MEASURED
from tests.oracle import errors
from tests.specs import SPECS

WORST_INPUTS = MEASURED / "worst_inputs.csv"
BY_NAME = {each.kernel: each for spec in SPECS for each in (spec, *spec.slope_specs())}


def least_size(spec, dtype, operands):
    """Return the size whose ULP counts beside a zero. It serves a dtype's whole domain."""
    least = next((r.least for r in spec.regions if dtype in r.dtypes and r.least), None)
    with np.errstate(all="ignore"):
        return np.zeros(len(operands[0])) + (least(*operands) if least else 0)


def spell(number):
    if isinstance(number, complex):
        return f"{number.real.hex()};{number.imag.hex()}"
    return number.hex() if isinstance(number, float) else str(number)


def _parse(word):
    if ";" in word:
        return complex(*map(float.fromhex, word.split(";")))
    return float.fromhex(word) if "x" in word else int(word)


@dataclass(frozen=True)
class Finding:
    kernel: str
    dtype: str
    bound: float
    error: float
    arguments: tuple

    def __str__(self):
        where = f"{self.kernel}({', '.join(map(repr, self.arguments))})"
        verdict = "OVER" if self.error > self.bound else "within"
        return f"{self.dtype} {where}: {self.error:.3f} ULP, {verdict} {self.bound:.10g}"

    @property
    def key(self):
        return self.kernel, self.dtype, self.bound

    def remeasured(self):
        spec = BY_NAME[self.kernel]
        dtypes = {int: int, float: np.finfo(self.dtype).dtype, complex: self.dtype}
        operands = [np.array([a], dtypes[type(a)]) for a in self.arguments]
        least = least_size(spec, self.dtype, operands)
        found = errors(spec.oracle, operands, spec.function(*operands), None, spec.each_part, least)
        return replace(self, error=found.item())


def read_rows(path):
    with path.open() as file:
        return list(csv.reader(file))[1:]


def write_rows(path, heading, rows):
    with path.open("w") as file:
        csv.writer(file, lineterminator="\n").writerows([heading, *rows])


def recorded():
    return [
        Finding(kernel, dtype, float(bound), float(error), tuple(map(_parse, words.split())))
        for kernel, dtype, bound, error, words in read_rows(WORST_INPUTS)
    ]


def record(findings):
    """Add each finding that beats the record. Its rivals stay, with their present errors."""
    keys = {new.key for new in findings}
    kept = [old.remeasured() if old.key in keys else old for old in recorded()]
    for new in sorted(findings, key=lambda f: -f.error):
        rivals = [old for old in kept if old.key == new.key]
        if all(new.error > old.error and new.arguments != old.arguments for old in rivals):
            kept.append(new)
    rows = [
        (f.kernel, f.dtype, f"{f.bound:.10g}", f"{f.error:.3f}", " ".join(map(spell, f.arguments)))
        for f in sorted(kept, key=lambda f: (f.key, -f.error))
    ]
    write_rows(WORST_INPUTS, ("kernel", "dtype", "bound", "error", "arguments"), rows)
