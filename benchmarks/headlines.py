"""Copy the headline figures from docs/measured/ into the README."""

import csv
import math
import re
import statistics

from .measuring import MEASURED, PRECISIONS

README = MEASURED.parents[1] / "README.md"
# The README's words for a call, its row of cpu.csv, and the start of the regions and dtypes whose
# errors count.
HEADLINES = [
    ("`digamma`", "digamma(P)", ""),
    ("`polygamma`, timed at order 3", "polygamma(3, P)", ""),
    ("`gammaln`", "gammaln(P)", ""),
    ("`log_ndtr`, real", "log_ndtr(3 Y)", "(?!complex)"),
    ("`betainc`", "betainc(P, P', U)", ""),
    ("`jv`, in ULP of the amplitude", "jv(20 U, 50 U)", ""),
    ("`kv`", "kv(20 U, D)", ""),
    ("`erf`, real", "erf(Y)", "(?!complex)"),
    ("`log1p`, complex", "log1p(Z)", ""),
    ("`pow`, complex", "pow(Z, W)", "complex"),
]
# The calls of the geometric mean.
CORE = [
    *("digamma(P)", "digamma(M)", "polygamma(1, P)", "polygamma(3, P)", "polygamma(2, M)"),
    *("zeta(4.1 + Y, P)", "pow(P, Y)", "pow(Z, W)", "copysign(P, Y)", "equal(Z, W)"),
    *("exp(Z)", "log(Z)", "log1p(Z)", "sqrt(Z)", "tanh(Z)", "gammaln(P)", "erf(Y)", "ndtri(U)"),
    *(
        "log_ndtr(3 Y)",
        "expit(Y)",
        "i0e(P)",
        "betaln(P, P')",
        "gammainc(P, P')",
        "betainc(P, P', U)",
    ),
]


def read(name):
    return list(csv.DictReader((MEASURED / f"{name}.csv").read_text("utf-8").splitlines()))


def worst_error(kernel, pattern):
    """Return the worst of the random samples and of the directed search."""
    sampled = [
        row[precision]
        for row in read("accuracy")
        if row["Kernel"] == kernel and re.match(pattern, row["Region"])
        for precision in ("Single", "Double")
    ]
    searched = [
        row["error"]
        for row in read("worst_inputs")
        if row["kernel"] == kernel and re.match(pattern, row["dtype"])
    ]
    return max(map(float, sampled + searched))


def mean_ratio(name, calls=None):
    rows = [row for row in read(name) if calls is None or row["Call"] in calls]
    return f"{statistics.geometric_mean(float(row['Ratio']) for row in rows):.1f}"


def updated(text):
    ratios = {(row["Call"], row["Precision"]): float(row["Ratio"]) for row in read("cpu")}
    lines = ["| Function | Speed, single | Speed, double | Worst error found |", "|---" * 4 + "|"]
    for words, call, pattern in HEADLINES:
        worst = worst_error(call.partition("(")[0], pattern)
        speeds = [f"{ratios[call, p]:.{int(ratios[call, p] < 9.95)}f} times" for p in PRECISIONS]
        lines.append(f"| {words} | {' | '.join(speeds)} | {math.ceil(worst * 10) / 10:g} ULP |")
    return re.sub(r"\| Function \| Speed.*\n(\|.*\n)*", "\n".join(lines) + "\n", text)


if __name__ == "__main__":
    README.write_text(updated(README.read_text("utf-8")), "utf-8")
