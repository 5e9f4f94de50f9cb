"""The tables of agreement, by label and by pair, and of each person's progress."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QWidget

from kinner.core.teamwork.agreement import Agreement, Score
from kinner.core.teamwork.rounds import Round, Workload
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import card, column, fill_table, row, table, text_label
from kinner.gui.help.links import term_link


class AgreementPanel(QWidget):
    """Among three or more, the pair that is chosen on the left is shown by label on the right."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: list[Agreement] = []
        scores = (tr("Span F1"), tr("Kappa"))
        counts = (tr("Your spans"), tr("Their spans"), tr("The same"))
        self.pairs = even_table(tr("Pairs"), (tr("Between"), tr("Sentences"), *scores))
        self.pairs.setSelectionMode(self.pairs.SelectionMode.SingleSelection)
        self.pairs.itemSelectionChanged.connect(self._show_chosen)
        self.table = even_table(tr("Agreement"), (tr("Label"), *counts, *scores))
        self.basis = text_label(role="muted", wrap=True)
        self._cards = card(self.pairs, margin=6), card(self.table, margin=6)
        headers = (tr("Relation type"), tr("Yours"), tr("Theirs"), tr("The same"), "F1")
        self.relations = even_table(tr("Relations"), headers)
        self._relations_card = card(self.relations, margin=6)
        foot = row(self.basis, term_link(tr("What is kappa?"), "kappa"))
        foot.setStretch(0, 1)
        self.setLayout(column(row(*self._cards), self._relations_card, foot))
        self.setContentsMargins(0, 10, 0, 0)

    def show_agreement(self, agreement: Agreement, round_: Round) -> None:
        team, count = len(round_.people) > 1, agreement.sentences
        self._cards[0].setVisible(team and count > 0)
        self._cards[1].setVisible(count > 0)
        terms = tr(
            "Span F1 asks for the same edges and label, and 100 is perfect. Kappa compares token "
            "by token: 0 is chance and 1 is perfect."
        )
        self.basis.setText(
            tr(
                "Measured on the {count:,} sentences that two or more did independently, before "
                "any difference was settled. {terms}",
                count=count,
                terms=terms,
            )
            if count
            else tr("Agreement cannot be measured: no two people did a sentence independently.")
        )
        for place in (1, 2, 3):  # the counts of spans are one pair's
            self.table.setColumnHidden(place, team)
            self.relations.setColumnHidden(place, team)
        self._relations_card.setVisible(bool(round_.relations))
        fill_table(
            self.relations,
            [
                (it.label or tr("All types"), *(f"{n:,}" for n in it[1:4]), _figures(it)[0])
                for it in round_.relations
            ],
        )
        self._shown = [agreement, *(pair.agreement for pair in round_.pairs)]
        names = [tr("Everyone"), *(f"{a or tr('You')} · {b}" for a, b, _ in round_.pairs)]
        self.pairs.clearSelection()
        fill_table(
            self.pairs,
            [
                (name, f"{it.sentences:,}", *_figures(it.scores[-1]))
                for name, it in zip(names, self._shown, strict=True)
            ],
        )
        self.pairs.selectRow(0)

    def _show_chosen(self) -> None:
        if not self.pairs.selectedItems():
            return
        scores = self._shown[self.pairs.selectedItems()[0].row()].scores
        fill_table(
            self.table,
            [
                (it.label or tr("All labels"), *(f"{n:,}" for n in it[1:4]), *_figures(it))
                for it in scores
            ],
        )
        bold = self.table.font()
        bold.setBold(True)
        for place in range(self.table.columnCount()):
            if item := self.table.item(len(scores) - 1, place):
                item.setFont(bold)
        for number, it in enumerate(scores):
            color, item = self._context.label_colors.get(it.label or ""), self.table.item(number, 0)
            if color and item:
                item.setData(Qt.ItemDataRole.DecorationRole, QColor(color))


class ProgressPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        headers = (tr("Colleague"), tr("Sentences to do"), tr("Done sentences"), tr("Progress"))
        self.table = even_table(tr("Progress"), headers)
        self.setLayout(column(card(self.table, margin=6)))
        self.setContentsMargins(0, 10, 0, 0)

    def show_people(self, people: Sequence[Workload]) -> None:
        fill_table(
            self.table,
            [
                (person, f"{count:,}", "–", tr("Not merged yet"))
                if done is None
                else (
                    person,
                    f"{count:,}",
                    f"{done:,}",
                    f"{100 * done // count}%" if count else "–",
                )
                for person, count, done in people
            ],
        )


def even_table(name: str, headers: Sequence[str]) -> QTableWidget:
    """A table whose first column fits its names, and whose others share the rest."""
    made = table(name, headers)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.horizontalHeader().setMinimumSectionSize(60)
    made.horizontalHeader().setMaximumSectionSize(360)
    made.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    made.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    return made


def _figures(score: Score) -> tuple[str, str]:
    return (
        "–" if score.f1 is None else f"{100 * score.f1:.0f}",
        "–" if score.kappa is None else f"{score.kappa:.2f}",
    )
