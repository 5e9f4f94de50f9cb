"""The table of agreement per label."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from kinner.core.teamwork.agreement import Agreement
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import card, column, table, text_label


class AgreementPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        counts = (tr("Your spans"), tr("Their spans"), tr("The same"))
        self.table = table(tr("Agreement"), (tr("Label"), *counts, tr("Span F1"), tr("Kappa")))
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.table.setColumnWidth(0, 180)
        self.basis = text_label(role="muted", wrap=True)
        self._card = card(self.table, margin=6)
        self.setLayout(column(self._card, self.basis))

    def show_agreement(self, agreement: Agreement) -> None:
        self._card.setVisible(agreement.sentences > 0)
        self.basis.setText(
            tr(
                "Measured on the {count:,} sentences that you both had done, before any difference "
                "was settled. Span F1 asks for the same edges and label. Kappa compares token by "
                "token: 0 is chance and 1 is perfect.",
                count=agreement.sentences,
            )
            if agreement.sentences
            else tr("Agreement cannot be measured: there is no sentence that you both have done.")
        )
        self.table.setRowCount(len(agreement.scores))
        for number, (label, mine, theirs, shared, f1, kappa) in enumerate(agreement.scores):
            texts = (
                tr("All labels") if label is None else label,
                *(f"{count:,}" for count in (mine, theirs, shared)),
                "–" if f1 is None else f"{100 * f1:.0f}",
                "–" if kappa is None else f"{kappa:.2f}",
            )
            for place, text in enumerate(texts):
                item, font = QTableWidgetItem(text), self.table.font()
                font.setBold(label is None)
                item.setFont(font)
                if place == 0 and (color := self._context.label_colors.get(label or "")):
                    item.setData(Qt.ItemDataRole.DecorationRole, QColor(color))
                self.table.setItem(number, place, item)
