"""The likeliest aliases as one list, for those that need no look at their sentences."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from kinner.app.entities.proposing import Proposal
from kinner.core.entities.counting import Entity
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, fill_table, table, text_label
from kinner.gui.entities.words import brief


class AliasList(Dialog):
    def __init__(self, parent: QWidget, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent, tr("Are these the same?"))
        self._proposals = proposals
        self.pairs = table(self.windowTitle(), ["", ""])
        self.pairs.horizontalHeader().hide()
        self.pairs.setColumnWidth(0, 260)
        self.pairs.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        names = [sorted((brief([a.text]), brief([b.text])), key=len) for a, b, _ in proposals]
        fill_table(self.pairs, names)
        self._boxes = list(filter(None, (self.pairs.item(at, 0) for at in range(len(names)))))
        for box in self._boxes:
            box.setCheckState(Qt.CheckState.Checked)
        hint = tr("Untick those that you doubt. You are then asked about them one at a time.")
        buttons = self.buttons(tr("Merge the ticked pairs"), self.accept)
        self.setLayout(column(text_label(hint, "muted"), self.pairs, buttons, margin=20))
        self.resize(640, 600)
        self.pairs.setCurrentCell(0, 0)
        self.pairs.itemChanged.connect(lambda: self.ok.setEnabled(bool(self.chosen())))

    def chosen(self, *, ticked: bool = True) -> list[tuple[Entity, Entity]]:
        return [
            (it.first, it.second)
            for it, box in zip(self._proposals, self._boxes, strict=True)
            if (box.checkState() == Qt.CheckState.Checked) is ticked
        ]
