"""The Transfer page's two pictures: the map of sentences and the score against K."""

import numpy as np
import pyqtgraph
from PySide6.QtWidgets import QSizePolicy

from kinner.app.transfer.preview import Point
from kinner.core.transfer.trials import Outcome
from kinner.gui.common.i18n import tr
from kinner.gui.common.plots import Plot
from kinner.gui.common.theme import colors, tinted

DOMAIN, ADDED, OTHER = "#3b82f6", "#f59e0b", "#8a93a3"


class SentenceMap(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Map of sentences"), axes=False)
        self.setMinimumHeight(60)  # on a low screen the map gives way, so the curve keeps its axis
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._table = np.zeros((0, 3))
        self._layers = [
            pyqtgraph.ScatterPlotItem(
                pen=None, brush=tinted(color, opacity), symbol=symbol, size=size
            )
            for color, opacity, symbol, size in (
                (OTHER, 0.35, "o", 4),
                (ADDED, 0.7, "t1", 7),
                (DOMAIN, 0.8, "o", 7),
            )
        ]
        for layer in self._layers:
            self.addItem(layer)

    def show_points(self, points: list[Point]) -> None:
        rows = [(x, y, np.inf if rank is None else rank) for x, y, rank in points]
        self._table = np.array(rows).reshape(-1, 3)
        if points:  # a few far points would squeeze all others into a corner
            across, down = np.percentile(self._table[:, :2], [1, 99], axis=0).T
            self.setRange(xRange=across, yRange=down, padding=0.08)

    def set_k(self, k: int) -> None:
        ranks = self._table[:, 2]
        groups = (ranks > k, (ranks > 0) & (ranks <= k), ranks == 0)
        for layer, chosen in zip(self._layers, groups, strict=True):
            layer.setData(x=self._table[chosen, 0], y=self._table[chosen, 1])


class ScoreCurve(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Score against K"))
        self.setToolTip(tr("Your score at each K that was tried."))
        self.setFixedHeight(self.minimumHeight())

    def show_outcome(self, outcome: Outcome) -> None:
        self.clear()
        ks, scores, noise = np.array(outcome.trials).T[:3] * [[1], [100], [100]]
        accent = colors().accent
        self.addItem(pyqtgraph.ErrorBarItem(x=ks, y=scores, height=2 * noise, pen=colors().muted))
        line = pyqtgraph.mkPen(accent, width=2)
        sizes = [12 if k == outcome.k else 6 for k in ks]
        self.plot(
            ks, scores, pen=line, symbol="o", symbolBrush=accent, symbolPen=None, symbolSize=sizes
        )
        self.getAxis("bottom").setTicks([[(k, f"K = {k:.0f}") for k in ks]])
        self.setXRange(ks[0], ks[-1], padding=0.1)
