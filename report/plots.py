"""Draws a section's plot with matplotlib. The same plot gives the same bytes."""

from __future__ import annotations

import io
import warnings
from itertools import cycle
from typing import Any, Literal

from ..symbolic.model.derivation import Plot
from .phrases import plain, prose
from .safety import SIGNATURE, inert

# Told apart by dash and marker as well as by colour.
_STYLES = (("#1f4e79", "-", "o"), ("#b3261e", "--", "s"), ("#1b6b45", ":", "^"), ("#8a5a00", "-.", "D"))
_SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,
    "text.usetex": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "path",
    "svg.hashsalt": SIGNATURE,
}


def image(plot: Plot, kind: Literal["svg", "pdf"]) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about glyphs that the font lacks
        figure = Figure(figsize=(5.4, 3.3), layout="constrained")
        axes = figure.add_subplot()
        for series, (colour, dashes, marker) in zip(plot.series, cycle(_STYLES)):
            label = _label(series.label)
            if series.error:
                axes.errorbar(
                    series.x, series.y, series.error, fmt=marker, ms=3.5, capsize=2, color=colour, label=label
                )
            else:
                axes.plot(series.x, series.y, linestyle=dashes, linewidth=1.5, color=colour, label=label)
        axes.set(xlabel=_label(plot.x_label), ylabel=_label(plot.y_label))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e8e6e1", linewidth=0.6)
        axes.legend(frameon=False)
        output = io.BytesIO()
        date = "Date" if kind == "svg" else "CreationDate"
        figure.savefig(output, format=kind, metadata={"Creator": SIGNATURE, date: None})
    return output.getvalue()


def _label(text: str) -> str:
    return inert(plain(prose(text)))
