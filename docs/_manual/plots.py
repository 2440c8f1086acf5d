"""Draws the plots, as SVG."""

import io
import math

import matplotlib
import numpy as np
import scipy.special
from docutils import nodes
from matplotlib.figure import Figure
from sphinx.util.docutils import SphinxDirective

from tests.oracle import errors, exact_values
from tests.specs import BY_KERNEL
from tests.specs.spec import whole
from xspecial._kernels import ROLES

from .markdown import records

COLOURS = {"SciPy": "#e69f00", "PyTorch": "#cc79a7", "JAX": "#009e73", "xspecial": "#2b7bdb"}
MARKERS = {"SciPy": "s", "PyTorch": "^", "JAX": "D", "xspecial": "o"}
INK = "#010203"  # which is replaced by the colour of the page's text
STYLE = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    **{"axes.edgecolor": "grey", "axes.grid": True, "grid.color": "grey", "grid.alpha": 0.2},
    **{"font.size": 9, "axes.titlesize": 9, "svg.fonttype": "none", "svg.hashsalt": "xspecial"},
}
PRECISIONS = {"Single": ("float32", "complex64"), "Double": ("float64", "complex128")}


def _dots(axes, library, x, y, size=4, **style):
    shape = {"marker": MARKERS[library], "color": COLOURS[library], "markeredgewidth": 0}
    axes.plot(x, y, linestyle="", markersize=size, **{"label": library, **shape, **style})


def _log_axis(axis, ticks):
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    axis.set_ticks(ticks, [f"{tick:g}".replace("e+0", "e").replace("e+", "e") for tick in ticks])
    axis.set_ticks([], minor=True)


def _side_by_side(labels, row_height):
    """Return a figure with a panel for each precision, and a row for each label."""
    figure = Figure((7.5, 1.2 + row_height * len(labels)), layout="constrained")
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    panels[0].set_yticks(range(len(labels)), labels)
    panels[0].set_ylim(len(labels) - 0.5, -0.5)
    for axes, title in zip(panels, PRECISIONS, strict=True):
        axes.set_title(f"{title} precision")
    return figure, zip(panels, PRECISIONS.values(), strict=True)


def _legend(figure):
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=len(labels), markerscale=1.3)


def speed(rows):
    """Each library's time, on the calls whose target is above the peers' speed."""
    calls = [*dict.fromkeys(r["Call"] for r in rows if float(r["Target"].split()[0]) >= 1)]
    figure, panels = _side_by_side(calls, 0.23)
    for axes, dtypes in panels:
        chosen = [r for r in rows if r["Call"] in calls and r["Precision"] in dtypes]
        for library in COLOURS:
            _dots(axes, library, [float(r[library] or "nan") for r in chosen], range(len(calls)), 6)
        for k, row in enumerate(chosen):
            ratio = f"{float(row['Ratio']):.{int(float(row['Ratio']) < 10)}f}x"
            axes.text(1, k, ratio, ha="right", va="center", transform=axes.get_yaxis_transform())
        _log_axis(axes.xaxis, [0.1, 1, 10, 100, 1000])
        axes.set(xlim=(0.1, 1e4), xlabel="Nanoseconds an element")
    _legend(figure)
    return figure


def ratios(rows):
    """Every row's ratio to the fastest peer, in order."""
    figure = Figure((7.5, 2.8), layout="constrained")
    axes = figure.subplots()
    for chosen, label, line in [(rows, "AVX-512", "-"), (records("cpu_avx2"), "AVX2", ":")]:
        found = sorted((float(row["Ratio"]) for row in chosen), reverse=True)
        axes.plot(found, line, color=COLOURS["xspecial"], label=label)
    axes.axhline(1, color=INK, linewidth=0.8)
    _log_axis(axes.yaxis, [0.5, 1, 2, 5, 10, 20, 50, 100])
    axes.set(xlabel="Every call and precision, in order of ratio", ylabel="Times the fastest peer")
    axes.legend()
    return figure


def peer_errors(rows):
    """Each library's worst error in each region."""
    for row in rows:
        row["Call"] = "complex " * ("complex" in row["Dtype"]) + row["Kernel"]
    calls = [*dict.fromkeys(r["Call"] for r in rows if any(r[k] for k in [*COLOURS][:-1]))]
    figure, panels = _side_by_side(calls, 0.42)
    for axes, dtypes in panels:
        for k, library in enumerate(reversed(COLOURS)):
            chosen = [r for r in rows if r["Dtype"] in dtypes and r["Call"] in calls and r[library]]
            worst = np.clip([float(r[library]) for r in chosen], 0.5, 1e16)
            places = [calls.index(r["Call"]) + 0.2 * k - 0.3 for r in chosen]
            _dots(axes, library, worst, places, alpha=0.8)
        for k in range(0, len(calls), 2):
            axes.axhspan(k - 0.5, k + 0.5, color="grey", alpha=0.1, linewidth=0)
        _log_axis(axes.xaxis, [1, 1e4, 1e8, 1e12, 1e16])
        axes.set_xlabel("Worst error in a region, ULP")
        axes.grid(False, axis="y")
    _legend(figure)
    return figure


def curve_of(spec):
    """Return arguments in which ... varies, or None if the function has no real, rounded values."""
    last = max(k for k, name in enumerate(spec.compiled.roles) if name not in ROLES)
    rows = spec.half_sweeps or [(*row[:last], ..., *row[last + 1 :]) for row in spec.smooth_at]
    if not (rows and spec.has_curve) or not any(region.bound for region in spec.regions):
        return None
    is_real = spec.function(*(0.5 if a is ... else a for a in rows[0])).dtype.kind == "f"
    return rows[0] if is_real else None


def function(spec):
    """A function of one real argument, and its error beside that of SciPy's or NumPy's."""
    row, parameters = curve_of(spec), spec.parameters

    def operands(x):
        return [x if a is ... else a for a in row]

    wide = np.linspace(-5, 5, 1001)
    domain = wide[~np.isnan(spec.function(*operands(wide)))]
    x = np.linspace(domain[0], domain[-1], 1001)
    y = spec.function(*operands(x))
    figure = Figure((7.5, 2.5))
    left, right = figure.subplots(1, 2)
    figure.subplots_adjust(0.07, 0.17, 0.99, 0.88, wspace=0.2)
    # Beside a pole, show the body of the curve and leave out the jump.
    low, high = np.quantile(y[np.isfinite(y)], [0.15, 0.85])
    low, high = low - 2 * (high - low), high + 2 * (high - low)
    left.plot(x, np.where((low <= y) & (y <= high), y, np.nan), color=COLOURS["xspecial"])
    arguments = [p if a is ... else f"{a:g}" for a, p in zip(row, parameters, strict=True)]
    name, free = whole(spec.function).__name__, parameters[row.index(...)]
    position = getattr(spec.function, "position", None)
    chosen = "" if position is None else f"[{position}]"
    left.set(title=f"{name}({', '.join(arguments)}){chosen}", xlabel=free)

    x = np.random.default_rng(0).uniform(x[0], x[-1], 200)
    x = x[np.isfinite(spec.function(*operands(x)))]
    truths = exact_values(spec.oracle, [*map(operands, x.tolist())])
    peers = [(k, getattr(m, name, None)) for k, m in [("SciPy", scipy.special), ("NumPy", np)]]
    most = 1
    for label, f in [*[peer for peer in peers if peer[1]][:1], ("xspecial", spec.function)]:
        result = whole(f)(*operands(x))
        found = errors(
            truths.__getitem__, [np.arange(len(x))], result[position] if chosen else result
        )
        found = found.clip(0.1, 1e6)
        _dots(right, label.replace("NumPy", "SciPy"), x, found, 3, label=label)
        most = max(most, found.max())
    decades = [10.0**k for k in range(-1, math.ceil(math.log10(most)) + 1)]
    _log_axis(right.yaxis, decades if most > 10 else [0.1, 0.2, 0.5, 1, 2, 5, 10])
    right.set_title("Error in float64, ULP", loc="left")
    right.set(xlabel=free, ylim=(0.08, None))
    above = {"loc": "lower right", "bbox_to_anchor": (1, 1), "borderaxespad": 0}
    right.legend(ncols=2, markerscale=2, handletextpad=0, columnspacing=0.2, **above)
    return figure


# With the table that each is drawn from.
FROM_TABLES = {
    "speed": (speed, "cpu"),
    "ratios": (ratios, "cpu"),
    "peer-errors": (peer_errors, "peer_accuracy"),
}


def as_svg(draw, subject, transparent):
    svg = io.StringIO()
    with matplotlib.rc_context(STYLE), np.errstate(all="ignore"):
        draw(subject).savefig(svg, format="svg", transparent=transparent, metadata={"Date": None})
    return "<svg" + svg.getvalue().partition("<svg")[2]


class Plot(SphinxDirective):
    """The function of a kernel, inside the page so that it takes the theme's colours."""

    required_arguments = 1

    def run(self):
        drawing = as_svg(function, BY_KERNEL[self.arguments[0]], transparent=True)
        html = f'<div class="plot">{drawing.replace(INK, "currentColor")}</div>'
        return [nodes.raw("", html, format="html")]
