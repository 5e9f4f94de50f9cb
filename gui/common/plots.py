"""pyqtgraph plots in the house style."""

import pyqtgraph
from PySide6.QtCore import QEvent

from kinner.gui.common.theme import colors

pyqtgraph.setConfigOptions(antialias=True)


class Plot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Still, without pyqtgraph's menu and zooming. pyqtgraph reads axis titles as HTML."""

    def __init__(self, name: str, *, axes: bool = True) -> None:
        super().__init__(background=None, enableMenu=False)
        self.setAccessibleName(name)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setMinimumHeight(110)
        self.showAxes((axes, False, False, axes))
        self._colour_axes()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.__dict__.get("plotItem"):
            self._colour_axes()

    def _colour_axes(self) -> None:
        self.setBackground(colors().surface)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(colors().border)
            self.getAxis(side).setTextPen(colors().muted)
