"""Writes a page per public function, from its docstring, its specs and the measured tables."""

import inspect
import re
import textwrap
from pathlib import Path
from types import SimpleNamespace
from typing import get_overloads

from sphinx.ext.napoleon import Config, NumpyDocstring

from tests.specs.spec import COMPLEX, REAL

from .catalogue import ALIASES, FUNCTIONS, SPECS_OF, formulas, sections
from .markdown import read, records
from .plots import curve_of


def _prose(text):
    """A bar outside backquotes is a modulus, and not reStructuredText's substitution."""
    return re.sub(r"(``.*?``)|\|", lambda found: found[1] or r"\|", text)


def _signature(function):
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([p.replace(annotation=p.empty) for p in parameters])


def _overloads(function):
    """They are registered under the module that defines the function, not its public one."""
    return get_overloads(
        SimpleNamespace(
            __module__=function.__globals__["__name__"], __qualname__=function.__qualname__
        )
    )


def _without_formulas(text, function):
    return (
        text.replace("\n\n" + "\n".join(f"``{line}``" for line in formulas(function)), "", 1)
        if formulas(function)
        else text
    )


def _definition(name, parts):
    function = FUNCTIONS[name]
    calls = [f"xspecial.{name}{_signature(f)}" for f in _overloads(function) or [function]]
    fields = [
        f"{k}\n{'-' * len(k)}\n{parts[k]}"
        for k in ("Parameters", "Returns", "Raises")
        if k in parts
    ]
    unsaid = [k for k in ALIASES if ALIASES[k] == name and f"`{k}`" not in parts["Definition"]]
    aliases = [f"`{k}` is another name for it." for k in unsaid]
    text = "\n\n".join([_without_formulas(parts["Definition"], function), *aliases, *fields])
    body = str(NumpyDocstring(_prose(text), Config(napoleon_use_rtype=False)))
    return ".. py:function:: " + "\n   ".join(calls) + "\n\n" + textwrap.indent(body, "   ")


def _measured(name, first_cells, introduction):
    """Return the introduction and the rows, if the table has any."""
    if not {row[0] for row in read(name)[1:]} & {*first_cells}:
        return []
    return [introduction, f".. measured:: {name}\n\n" + "".join(f"   {c}\n" for c in first_cells)]


def _searched(kernel):
    """Yield a sentence with the worst errors of the directed search, if that covers the kernel."""
    rows = [row for row in records("worst_inputs") if row["kernel"] == kernel]
    worst = {r["dtype"]: float(r["error"]) for r in sorted(rows, key=lambda r: float(r["error"]))}
    found = [f"{worst[dtype]:.2f} in {dtype}" for dtype in (*REAL, *COMPLEX) if dtype in worst]
    if any(worst.values()):
        yield f"A search for the worst inputs reached {', '.join(found)}; see `docs/bounds.md`."


def _error(name, specs):
    method = "`docs/accuracy.md` has the method."
    for spec in specs:
        ulp = "ULP of each part" if spec.each_part else "ULP"
        result = "".join(spec.kernel.partition("[")[1:])
        call = f" for ``{name}({', '.join(spec.parameters)}){result}``"
        worst = "The worst among random samples" + call * (len(specs) > 1)
        yield from _measured("accuracy", [spec.kernel], f"{worst}, in {ulp}. {method}")
        yield from _searched(spec.kernel)
        if not any(region.bound for region in spec.regions):
            yield "None. The tests compare results exactly."
    amplitude = "The worst found, in ULP of the amplitude. `docs/harmonics.md` has the method."
    yield from _measured("table_accuracy", [name], amplitude)
    normwise = f"The worst found on small random matrices, in ULP of the largest element. {method}"
    yield from _measured("operation_accuracy", [name], normwise)


def _speed(name, specs):
    each = "Nanoseconds an element on one core, and the ratio to the fastest peer."
    method = "`docs/speed.md` has the method and the inputs."
    labels = [workload.label for spec in specs for workload in spec.workloads]
    yield from _measured("cpu", labels, f"{each} {method}")
    yield from _measured("table_speed", [name], "Nanoseconds a point, on one core.")
    yield from _measured("reductions", [f"{name}(Y)"], f"{each} {method}")
    yield from _measured("linalg", [name.removeprefix("linalg.")], f"Times on one core. {method}")


def page(name):
    parts, specs = sections(FUNCTIONS[name]), SPECS_OF[name]

    def written(heading):
        return [_prose(parts[heading])] if heading in parts else []

    plots = [f".. plot:: {spec.kernel}" for spec in specs if curve_of(spec)]
    special = [f".. special-values:: {spec.kernel}" for spec in specs]
    body = {
        "Example": [parts["Examples"]],
        "Special values": [*written("Special values"), *special],
        "Method": written("Notes"),
        "Derivatives": written("Derivatives"),
        "Measured error": [*_error(name, specs), *written("Accuracy")],
        "Speed": [*_speed(name, specs)],
        "References": written("References"),
    }
    opening = [f"``{line}``" for line in formulas(FUNCTIONS[name])]
    blocks = [f"{name}\n{'=' * len(name)}", *opening, _definition(name, parts), *plots]
    for heading, paragraphs in body.items():
        blocks += [f"{heading}\n{'-' * len(heading)}", *paragraphs] if paragraphs else []
    return "\n\n".join(blocks) + "\n"


def write_pages(app):
    folder = Path(app.srcdir) / "reference"
    folder.mkdir(exist_ok=True)
    pages = {folder / f"{name}.rst": page(name) for name in FUNCTIONS}
    for stale in {*folder.iterdir()} - pages.keys():
        stale.unlink()
    for path, text in pages.items():
        # Sphinx reads a page again if its time has changed.
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8")
