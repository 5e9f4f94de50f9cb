"""The list of labels beside the canvas."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from kinner.gui.context import Context


class LabelsPanel(QFrame):
    chosen = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
