"""A comparison's figures as bars, one plot for each measure."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph
from PySide6.QtWidgets import QWidget

from kinner.app.training.comparing_jobs import Result
from kinner.gui.common.i18n import tr
from kinner.gui.common.plots import Plot
from kinner.gui.common.theme import colors, tinted
from kinner.gui.common.widgets import column, row, text_label

_NAMES_WIDTH = 150


class ResultBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plots = [Plot(name) for name in (tr("Score"), tr("Training time"), tr("Speed"))]
        self._titles = [text_label("", "muted") for _ in self.plots]
        self._titles[0].setIndent(_NAMES_WIDTH)
        layout = row(spacing=16)
        for title, plot, names in zip(self._titles, self.plots, (_NAMES_WIDTH, 8, 8), strict=True):
            plot.invertY()
            plot.getAxis("left").setWidth(names)
            plot.getAxis("left").setStyle(showValues=names == _NAMES_WIDTH, tickLength=0)
            plot.getAxis("bottom").setStyle(maxTickLevel=0)
            plot.getAxis("bottom").setTickDensity(0.6)
            layout.addLayout(column(title, plot, spacing=2), 200 + names)
        self.setLayout(layout)

    def show_results(self, results: Sequence[Result], titles: Sequence[str], in_use: str) -> None:
        places = np.arange(len(results))
        score, low, high = 100 * np.array([it.score for it in results]).T
        measures = (score, [it.train_seconds for it in results], [it.speed for it in results])
        brushes = [tinted(colors().accent, 1 if it.name == in_use else 0.4) for it in results]
        for plot, label, title, values in zip(
            self.plots, self._titles, titles, measures, strict=True
        ):
            label.setText(title)
            plot.clear()
            plot.addItem(
                pyqtgraph.BarGraphItem(
                    x0=0, y=places, width=values, height=0.62, brushes=brushes, pen=(0, 0, 0, 0)
                )
            )
            plot.getAxis("left").setTicks([list(enumerate(it.name for it in results))])
            longest = 100 if values is score else max(values)
            plot.setRange(xRange=(0, 1.08 * longest), yRange=(-0.6, len(results) - 0.4), padding=0)
        self.plots[0].addItem(
            pyqtgraph.ErrorBarItem(
                x=score, y=places, left=score - low, right=high - score, pen=colors().text
            )
        )
        self.setFixedHeight(56 + 17 * max(len(results), 5))
