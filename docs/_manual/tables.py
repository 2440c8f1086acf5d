"""Shows the tables that the benchmarks record in docs/measured/."""

import csv
import re
from functools import cache
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from benchmarks.measuring import MEASURED


@cache
def read(name):
    """Return the heading and the rows, or nothing if the benchmark has never run."""
    path = MEASURED / f"{name}.csv"
    return list(csv.reader(path.read_text("utf-8").splitlines())) if path.exists() else []


def records(name):
    heading, *rows = read(name)
    return [dict(zip(heading, row, strict=True)) for row in rows]


def table(heading, rows, *classes):
    """Return a table of cells that are each text or a list of nodes."""
    numeric = [
        all(isinstance(cell, str) and re.fullmatch(r"[\d.e+-]*|inf", cell) for cell in column)
        for column in zip(*rows, strict=True)
    ]

    def entry(cell, is_number):
        kinds = ["number"] * is_number + ["missed"] * ("(missed)" in cell)
        content = [nodes.Text(cell)] if isinstance(cell, str) else cell
        return nodes.entry("", nodes.paragraph("", "", *content), classes=kinds)

    def row(cells):
        return nodes.row("", *map(entry, cells, numeric))

    group = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in numeric), cols=len(numeric))
    group += [nodes.thead("", row(heading))] if heading else []
    group += nodes.tbody("", *map(row, rows))
    return nodes.table("", group, classes=["colwidths-auto", *classes])


def source_of(name, env):
    """Return a paragraph that says where a table was measured."""
    env.note_dependency(MEASURED / f"{name}.csv")
    machines = [f"{machine}; {versions}." for k, machine, versions in read("machines") if k == name]
    return nodes.paragraph(text=" ".join(machines), classes=["source"])


class Measured(SphinxDirective):
    """A recorded table. Lines of content choose rows by their first cell."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar = {"missed": directives.flag}

    def run(self):
        (name,) = self.arguments
        if not read(name):
            self.env.note_reread()
            return [nodes.paragraph(text="Not measured yet.")]
        heading, *rows = read(name)
        rows = [row for row in rows if not self.content or row[0] in self.content]
        if "missed" in self.options:
            rows = [row for row in rows if "(missed)" in row[-1]]
        if not rows:
            return [nodes.paragraph(text="None."), source_of(name, self.env)]
        # On a function's own page, the rows need not repeat its name.
        first = int(len(self.content) == 1 and "(" not in self.content[0])
        return [table(heading[first:], [row[first:] for row in rows]), source_of(name, self.env)]
