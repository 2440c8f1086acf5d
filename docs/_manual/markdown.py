"""Fills in the generated parts of the pages, so that they read without Sphinx.

Such a part starts with a comment, `<!-- measured cpu -->`, and ends with `<!-- end -->`.
"""

import csv
import importlib
import re
from functools import cache
from pathlib import Path

from benchmarks.headlines import CORE, mean_ratio
from benchmarks.measuring import MEASURED

from .catalogue import ALIASES, FUNCTIONS, by_family, formulas

PAGES = sorted(Path(__file__).parents[1].glob("*.md"))


@cache
def read(name):
    """Return the heading and the rows, or nothing if the benchmark has never run."""
    path = MEASURED / f"{name}.csv"
    return list(csv.reader(path.read_text("utf-8").splitlines())) if path.exists() else []


def records(name):
    heading, *rows = read(name)
    return [dict(zip(heading, row, strict=True)) for row in rows]


def is_numeric(column):
    return all(re.fullmatch(r"[\d.e+-]*|inf", cell) for cell in column)


def table(heading, rows):
    rules = ["--:" if is_numeric(column) else "---" for column in zip(*rows, strict=True)]
    lines = (" | ".join(c.replace("|", r"\|") for c in row) for row in [heading, rules, *rows])
    return "\n".join(f"| {line} |" for line in lines)


def source(name):
    """Say where a table was measured."""
    return " ".join(
        f"{machine}; {versions}." for k, machine, versions in read("machines") if k == name
    )


def measured(name, only=""):
    """A recorded table, or the rows whose last cell has the word `only`."""
    if not read(name):
        return "Not measured yet."
    heading, *rows = read(name)
    rows = [[re.sub(r"\*|\](?=\()", r"\\\g<0>", c) for c in row] for row in rows if only in row[-1]]
    return f"{table(heading, rows) if rows else 'None.'}\n\n{source(name)}".strip()


def means():
    rows = [
        [label, *(mean_ratio(name, calls) for name in ("cpu", "cpu_avx2"))]
        for label, calls in (("The core calls", CORE), ("Every call", None))
    ]
    core = ", ".join(f"`{call}`" for call in CORE)
    return f"{table(['Calls', 'AVX-512', 'AVX2'], rows)}\n\nThe core calls are {core}."


def _function_row(name):
    names = ", ".join(f"`{k}`" for k in (name, *ALIASES) if ALIASES.get(k, k) == name)
    summary = re.match(r".*?\.(?= |$)", FUNCTIONS[name].__doc__.splitlines()[0])[0]
    return [names, summary, "; ".join(f"`{line}`" for line in formulas(FUNCTIONS[name]))]


def _about(family):
    if family == "other":
        return "Dtypes and settings."
    place = "" if family in ("linalg", "ops", "autodiff") else "_functions."
    return importlib.import_module(f"xspecial.{place}{family}").__doc__.splitlines()[0]


def functions():
    heading = ["Function", "Purpose", "Definition"]
    return "\n\n".join(
        f"## {family}\n\n{_about(family)}\n\n{table(heading, [*map(_function_row, names)])}"
        for family, names in by_family().items()
    )


def updated(text):
    def filled(part):
        maker, *arguments = part[1].split()
        makers = {f.__name__: f for f in (measured, source, means, functions)}
        made = makers[maker](*arguments)
        return f"<!-- {part[1]} -->\n\n{made}\n\n<!-- end -->"

    return re.sub(r"<!-- (.*?) -->\n.*?<!-- end -->", filled, text, flags=re.DOTALL)
