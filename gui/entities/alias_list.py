"""The likeliest aliases as one list, for those that need no look at their sentences."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from kinner.app.entities.proposing import Proposal
from kinner.core.entities.counting import Entity
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, text_label
from kinner.gui.entities.words import brief


class AliasList(Dialog):
    def __init__(self, parent: QWidget, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent, tr("Are these the same?"))
        self._proposals = proposals
        self.pairs = QListWidget()
        self.pairs.setAccessibleName(self.windowTitle())
        for first, second, _ in proposals:
            names = sorted((brief([first.text]), brief([second.text])), key=len)
            QListWidgetItem("  =  ".join(names), self.pairs).setCheckState(Qt.CheckState.Checked)
        hint = tr("Untick those that you doubt. You are then asked about them one at a time.")
        buttons = self.buttons(tr("Merge the ticked pairs"), self.accept)
        self.setLayout(column(text_label(hint, "muted"), self.pairs, buttons, margin=20))
        self.resize(640, 620)
        self.pairs.setCurrentRow(0)
        self.pairs.itemChanged.connect(lambda: self.ok.setEnabled(bool(self.ticked())))

    def ticked(self) -> list[tuple[Entity, Entity]]:
        return [
            (it.first, it.second)
            for at, it in enumerate(self._proposals)
            if self.pairs.item(at).checkState() == Qt.CheckState.Checked
        ]
