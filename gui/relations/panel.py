"""The list of the current sentence's relations. A click on it leaves the keys with the text."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QTableWidgetItem

from kinner.gui.canvas.origins import origin_text
from kinner.gui.canvas.painting import shades
from kinner.gui.canvas.picker import tool_button
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, column, row, table, text_label, tooltip
from kinner.gui.relations.editing import RelationEditor

_MARGINS = 36  # with the scroll bar


class RelationsPanel(QFrame):
    """It is there only while the project has a relation type."""

    came_or_went = Signal()

    def __init__(self, editor: RelationEditor) -> None:
        super().__init__()
        self._editor = editor
        self.setProperty("role", "card")
        self.table = table(tr("Relations"), ("", "", ""))
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.cellClicked.connect(lambda at: editor.choose(editor.listed[at]))
        self._advice = text_label(
            tr("Drag from one span to another, or select one and press K."), "muted", wrap=True
        )
        self.done = QCheckBox(tr("All are drawn"))
        self.done.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.done.setToolTip(tr("This sentence lacks no relation (Ctrl+Shift+Enter)"))
        self.done.clicked.connect(lambda: editor.toggle_done())
        self._tools = (
            tool_button("check", tr("Accept"), editor.accept),
            tool_button("label", tr("Draw or retype a relation"), editor.link),
            tool_button("transfer", tr("Reverse the relation"), editor.reverse),
            tool_button("trash", tr("Delete or reject (X)"), editor.reject),
        )
        manage = partial(editor.context.command_wanted.emit, "types")
        edit = button(tr("Types"), manage, "flat", "edit")
        heading = row(text_label(tr("Relations"), "heading"), None, edit, spacing=0)
        foot = row(self.done, None, *self._tools, spacing=0)
        self.setLayout(column(heading, self._advice, self.table, foot, margin=12, spacing=4))
        editor.changed.connect(self.show_relations)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place in range(3):
            self.table.setColumnWidth(place, (self.width() - _MARGINS) // 3)

    def show_relations(self) -> None:
        editor, sentence, shown = self._editor, self._editor.canvas.sentence, self._editor.shown
        if self.isHidden() == bool(shown.types):
            self.setVisible(bool(shown.types))
            self.came_or_went.emit()
        if not shown.types:
            return
        listed = editor.listed
        self.table.setRowCount(len(listed))
        self.table.clearSelection()
        self._advice.setVisible(not listed)
        self.done.setEnabled(sentence is not None)
        self.done.setChecked(bool(sentence and shown.is_done(sentence)))
        for tool in self._tools:
            tool.setEnabled(editor.chosen is not None)
        self._tools[0].setEnabled(editor.is_suggested(editor.chosen))
        if sentence is None:
            return
        for at, it in enumerate(listed):
            arrow = "→" if shown.types[it.type].directed else "↔"
            head, tail = (shown.wording(sentence, end) for end in it[:2])
            texts = (head, shown.caption(sentence, it), f"{arrow} {tail}")
            origin = shown.structure(sentence).origins.get(it)
            tip = tooltip(" ".join(texts) + (f"\n{origin_text(origin)}" if origin else ""))
            for place, text in enumerate(texts):
                self.table.setItem(at, place, item := QTableWidgetItem(text))
                item.setToolTip(tip)
                if place == 1:
                    item.setForeground(shades(shown.color(it), colors()).ink)
                elif editor.is_suggested(it):
                    item.setForeground(shades(colors().muted, colors()).solid)
            if it == editor.chosen:
                self.table.selectRow(at)
