"""The learning curve, and whether more labelling still pays."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from kinner.app.training.scoring import Curve, draw_curve, stored_curve
from kinner.core.scoring.estimate import too_little_to_score
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.plots import Plot
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, column, row, text_label

_JOB = "learning curve"


class CurvePanel(QFrame):
    drawn = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setProperty("role", "card")
        self.draw = button(tr("Draw the curve"), self._draw, "flat", "models")
        self.verdict = text_label(role="muted", wrap=True)
        self.plot = Plot(tr("Learning curve"))
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        heading = row(text_label(tr("Learning curve"), "heading"), None, self.draw)
        layout = column(heading, self.verdict, margin=12)
        layout.addWidget(self.plot, 1)
        self.setLayout(layout)
        context.jobs.changed.connect(self._enable)
        self._show(stored_curve(context.project))

    def _enable(self) -> None:
        self.draw.setEnabled(not self._context.jobs.running(_JOB))

    def _draw(self) -> None:
        def drawn(curve: Curve | None) -> None:
            if curve:
                self._show(curve)
                self.drawn.emit()
            else:
                self.verdict.setText(said(too_little_to_score()))

        bench, title = self._context.bench, tr("Drawing the learning curve")
        self._context.jobs.start(_JOB, lambda p: draw_curve(bench, p), drawn, title=title)

    def _show(self, curve: Curve | None) -> None:
        plot = self.plot
        plot.clear()
        plot.showAxes((bool(curve), False, False, bool(curve)))
        if not curve:
            self.verdict.setText(
                tr("Does more labelling still pay? Train on growing shares of your labels to see.")
            )
            return
        self.verdict.setText(_verdict(curve))
        sizes = [size for size, _ in curve.points]
        values, low, high = 100 * np.array([f1 for _, f1 in curve.points]).T
        places, accent = np.array(sizes), colors().accent
        bars = {"top": high - values, "bottom": values - low, "pen": colors().muted}
        plot.addItem(pyqtgraph.ErrorBarItem(x=places, y=values, **bars))
        line = pyqtgraph.mkPen(accent, width=2)
        plot.plot(places, values, pen=line, symbolBrush=accent, symbolPen=None, symbolSize=7)
        plot.getAxis("bottom").setTicks([[(size, str(size)) for size in sizes]])
        plot.setLabels(left="F1", bottom=tr("Labelled sentences"))
        plot.setXRange(0, sizes[-1], padding=0.06)


def _verdict(curve: Curve) -> str:
    (half, _), (whole, _) = curve.points[-2:]
    gain = curve.last_gain
    if curve.still_pays:
        advice = tr("More labelling still pays.")
    elif curve.is_flat:
        advice = tr("The curve has levelled off. Fixing likely mistakes may help more.")
    else:
        advice = tr("It is too early to tell.")
    return tr(
        "{advice} Going from {half} to {whole} sentences changed F1 by {gain:+.0f} ±{margin:.0f}.",
        advice=advice,
        half=half,
        whole=whole,
        gain=100 * gain.value,
        margin=100 * gain.margin,
    )
