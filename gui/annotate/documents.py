"""The list of documents with their progress. It holds ids, and reads the rows on screen."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from kinner.core.entities.document_order import Order, arranged
from kinner.core.entities.facts import NO_FACTS, Facts
from kinner.core.progress import Progress
from kinner.gui.annotate.document_finder import DocumentFinder
from kinner.gui.canvas.painting import paint_ring
from kinner.gui.canvas.positions import displayed
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import plain_table, tooltip
from kinner.storage.documents.facts import DocumentFacts, document_facts
from kinner.storage.documents.search import (
    DocumentRow,
    adjacent_document,
    document_ids,
    document_names,
    document_rows,
)
from kinner.storage.project import Change, Topic

_PAGE, _KEPT = 50, 2000
Index = QModelIndex | QPersistentModelIndex


def title_of(document: DocumentRow, facts: Facts) -> str:
    """What the list calls a document."""
    return displayed(facts.title or document.name or document.preview).strip()


class _Documents(QAbstractListModel):
    def __init__(self, context: Context, parent: QTableView) -> None:
        super().__init__(parent)
        self.ids: list[int] = []
        self.facts: Mapping[int, Facts] = {}
        self.rows: dict[int, DocumentRow] = {}
        self._project = context.project

    def document(self, number: int) -> DocumentRow:
        id_ = self.ids[number]
        if id_ not in self.rows:
            first = number // _PAGE * _PAGE
            wanted = [it for it in self.ids[first : first + _PAGE] if it not in self.rows]
            self.rows = self.rows if len(self.rows) < _KEPT else {}
            self.rows |= document_rows(self._project, wanted)
        return self.rows.get(id_) or DocumentRow(id_, "", "", 0, 0)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        it = self.document(index.row())
        done = tr("{done:,} of {total:,} done", done=it.done, total=it.sentences)
        facts = self.facts.get(it.id, NO_FACTS)
        text = "\n".join(filter(None, (title_of(it, facts), facts.byline, done)))
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class DocumentList(QTableView):
    """A table, because a QListView asks its model about every row when it is filled."""

    opened = Signal(int)  # a document's id
    counted = Signal(int)
    entered = Signal()
    removal_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown = 0  # the id of the document on the canvas
        self._following = False
        self._all: list[int] = []  # ascending
        self._places: dict[int, int] | None = None  # each id's row, unless they are as imported
        self._titled: dict[int, Facts] = {}  # with names for titles; read at the first search
        self.finder = DocumentFinder(context.project)
        self.documents = _Documents(context, self)
        plain_table(self, tr("Documents"))
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the text
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setModel(self.documents)
        self.setItemDelegate(_Rows(self))
        self.selectionModel().currentRowChanged.connect(self._open)
        self.clicked.connect(self._open)
        self.finder.changed.connect(self._arrange)

    def selected_ids(self) -> list[int]:
        ranges = self.selectionModel().selection()
        rows = (self.documents.ids[it.top() : it.bottom() + 1] for it in ranges)  # type: ignore[attr-defined]
        return [id_ for ids in rows for id_ in ids]

    def row_of(self, document_id: int) -> int | None:
        if self._places is not None:
            return self._places.get(document_id)
        number = bisect_left(self.documents.ids, document_id)
        return number if self.documents.ids[number : number + 1] == [document_id] else None

    def beyond(self, document_id: int, step: int) -> Iterable[int]:
        """The documents after this one (`step` 1) or before it (-1), as they are listed."""
        if self._places is None:  # the list may still be loading
            found = adjacent_document(self._context.project, document_id, step)
            return [found] if found else []
        ids = self.documents.ids
        here = self._places.get(document_id, -1 if step > 0 else len(ids))
        return (ids[row] for row in range(here + step, len(ids) if step > 0 else -1, step))

    def follow(self, document_id: int) -> None:
        self._shown, number = document_id, self.row_of(document_id)
        if number is not None and number != self.currentIndex().row():
            self._following = True
            if not self.viewport().rect().contains(self.visualRect(self.documents.index(number))):
                self.scrollTo(self.documents.index(number), self.ScrollHint.PositionAtCenter)
            flag = self.selectionModel().SelectionFlag.ClearAndSelect
            self.selectionModel().setCurrentIndex(self.documents.index(number), flag)
            self._following = False

    def refresh(self, change: Change | None) -> None:
        rows, project = self.documents.rows, self._context.project

        def read(progress: Progress) -> tuple[list[int], DocumentFacts, bool]:
            named = any(document_names(project, progress))
            return document_ids(project, progress), document_facts(project, progress), named

        if not change or change.touches(Topic.SOURCES, Topic.DOCUMENTS):
            rows.clear()
            self._context.jobs.start("documents", read, lambda found: self._take(*found))
        elif change.touches(Topic.SENTENCES):
            for id_ in change.documents or list(rows):
                rows.pop(id_, None)
        else:
            return
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.removal_wanted.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def _take(self, ids: list[int], facts: DocumentFacts, named: bool) -> None:
        self._all, self.documents.facts, self._titled = ids, facts.of, {}
        lines = 1 + any(it.day or it.source for it in facts.of.values())
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 15)
        self.finder.show_for(facts, named and len(ids) > 1)
        self._arrange()

    def _arrange(self) -> None:
        ids, facts, titled = self._all, self.documents.facts, self._titled
        project = self._context.project
        wanted, order = self.finder.wanted.text().strip(), self.finder.order

        def arrange(progress: Progress) -> tuple[list[int], dict[int, int]]:
            if not titled:
                whole = dict(facts)
                for id_, name in document_names(project, progress):
                    own = facts.get(id_, NO_FACTS)
                    whole[id_] = own._replace(title=own.title or name)
                titled.update(whole)
            found = arranged(ids, titled, wanted, order)
            return found, {id_: number for number, id_ in enumerate(found)}

        self._context.jobs.cancel("arrange documents")
        if wanted or order is not Order.IMPORTED:
            self._context.jobs.start("arrange documents", arrange, lambda it: self._fill(*it))
        else:
            self._fill(ids, None)

    def _fill(self, ids: list[int], places: dict[int, int] | None) -> None:
        self._places = places
        if ids != self.documents.ids:
            self.documents.beginResetModel()
            self.documents.ids = ids
            self.documents.endResetModel()
        self.counted.emit(len(ids))
        self.follow(self._shown)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self.opened.emit(self.documents.ids[index.row()])


class _Rows(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model: Any = index.model()
        document, theme, metrics = model.document(index.row()), colors(), option.fontMetrics
        box, middle = QRectF(option.rect).adjusted(0, 1, 0, -1), Qt.AlignmentFlag.AlignVCenter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QColor(theme.accent if focused else theme.selected))
            painter.setBrush(QColor(theme.selected))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        ring = QRectF(8, box.center().y() - 6.5, 13, 13)
        paint_ring(painter, ring, document.done / max(1, document.sentences), theme.good)
        count = f"{document.done}/{document.sentences}" if document.sentences > 1 else ""
        box.adjust(30, 0, -6, 0)
        painter.setPen(theme.muted)
        facts, elided = model.facts.get(document.id, NO_FACTS), Qt.TextElideMode.ElideRight
        if facts.byline:
            lower = box.adjusted(0, box.height() / 2, 0, -4)
            painter.drawText(
                lower, middle, metrics.elidedText(facts.byline, elided, int(box.width()))
            )
            box.adjust(0, 4, 0, -box.height() / 2)
        painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, count)
        room = round(box.width()) - metrics.horizontalAdvance(count) - 4
        painter.setPen(theme.text)
        title = metrics.elidedText(title_of(document, facts), elided, room)
        painter.drawText(box, middle, title)
