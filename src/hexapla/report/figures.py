"""Draws a report's figures with matplotlib."""

import warnings
from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hexapla.files import replacing
from hexapla.report.blocks import Plot, Ranking

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes repeat them for print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444")
_SHAPES = "os^DvP"
_WIDTH = 5.0
_STYLE = {
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "hexapla",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a929b",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9ec",
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 9,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_LEGEND_CHARACTERS, _LABEL_CHARACTERS = 62, 36


def save_figure(block: Plot | Ranking, folder: Path) -> bytes:
    """Writes the figure as SVG and PDF, and returns the SVG."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # A name in another script is still right in the SVG, where the reader's fonts draw it.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Figure(layout="constrained")
        axes = figure.add_subplot(xlabel=block.x_label)
        if isinstance(block, Ranking):
            _draw_ranking(figure, axes, block)
        else:
            _draw_plot(figure, axes, block)
        for suffix, metadata in _UNDATED.items():
            with replacing(folder / f"{block.name}.{suffix}") as scratch:
                figure.savefig(scratch, format=suffix, metadata=metadata)
            figure.set_layout_engine("none")
    return (folder / f"{block.name}.svg").read_bytes()


def _draw_plot(figure: Figure, axes: Axes, plot: Plot) -> None:
    handles = []
    for n, series in enumerate(plot.series):
        colour = _COLOURS[n % len(_COLOURS)]
        handles += axes.plot(
            series.x,
            series.y,
            color=colour,
            marker="." if plot.style == "curves" else _SHAPES[n % len(_SHAPES)],
            markersize=3 if plot.style == "curves" else 5,
            linestyle="" if plot.style == "points" else "-",
        )
        if series.margins is not None:
            axes.errorbar(series.x, series.y, series.margins, fmt="none", ecolor=colour)
    axes.set_ylabel(plot.y_label)
    if plot.x_ticks:
        axes.set_xticks(plot.x_ticks, plot.x_tick_labels)
    else:
        axes.set_xlim(0, axes.get_xlim()[1] * 1.03)
    labels = [_shortened(series.label) for series in plot.series]
    columns = min(_LEGEND_CHARACTERS // (max(map(len, labels)) + 7), len(labels))
    figure.legend(handles, labels, loc="outside lower center", ncols=columns)
    figure.set_size_inches(_WIDTH, 3 + 0.2 * -(-len(labels) // columns))


def _draw_ranking(figure: Figure, axes: Axes, ranking: Ranking) -> None:
    for n, (label, score, margin) in enumerate(ranking.rows):
        colour = _COLOURS[0] if label == ranking.best else "#6b7480"
        axes.errorbar(score, n, xerr=margin, fmt="o", color=colour, markersize=5, capsize=3)
    axes.set_yticks(range(len(ranking.rows)), [_shortened(row[0]) for row in ranking.rows])
    axes.set_ylim(len(ranking.rows) - 0.5, -0.5)
    figure.set_size_inches(_WIDTH, max(0.9 + 0.24 * len(ranking.rows), 1.8))


def _shortened(label: str) -> str:
    half = _LABEL_CHARACTERS // 2
    return label if len(label) <= _LABEL_CHARACTERS else f"{label[: half - 1]}…{label[-half:]}"
