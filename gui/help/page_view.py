"""One page of the manual, set for reading."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from kinner.gui.common.theme import colors
from kinner.gui.help.contents import Place

_PICTURE_WIDTH = 760


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page = Path()
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)
        self.document().setDocumentMargin(18)
        self.setMinimumWidth(_PICTURE_WIDTH + 70)

    def show_place(self, place: Place) -> None:
        self.page = place.page
        self.document().setMarkdown(place.page.read_text("utf-8"))
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # so that the page is laid out once
        for block in self._blocks():
            self._set_block(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _set_table(frame)
        edit.endEditBlock()
        heading = [it for it in self._blocks() if it.blockFormat().headingLevel()][place.heading]
        self.moveCursor(QTextCursor.MoveOperation.End)  # lays it all out, so that it can scroll
        cursor = QTextCursor(heading)
        if place.heading:  # marked, since one near the page's end cannot come to the top
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        top = self.document().documentLayout().blockBoundingRect(heading).top()
        self.verticalScrollBar().setValue(round(top) - 18)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Pictures are scaled here, since Qt's own scaling leaves small text ragged."""
        picture = QImage(self.page.parent / QUrl(name).path())
        scale = self.devicePixelRatio()
        width = round(min(_PICTURE_WIDTH, picture.width()) * scale)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(scale)
        return picture

    def _blocks(self) -> Iterator[QTextBlock]:
        document = self.document()
        return map(document.findBlockByNumber, range(document.blockCount()))

    def _set_block(self, block: QTextBlock) -> None:
        cursor, layout = QTextCursor(block), block.blockFormat()
        if level := layout.headingLevel():
            layout.setTopMargin(22 if level > 1 else 0)
            layout.setBottomMargin(6)
            letters = QTextCharFormat()
            letters.setProperty(QTextFormat.Property.FontSizeAdjustment, max(0, 3 - level))
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(letters)
        elif layout.hasProperty(QTextFormat.Property.BlockCodeFence):
            layout.setNonBreakableLines(False)
            layout.setLeftMargin(16)
        elif not cursor.currentTable():
            layout.setLineHeight(3, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        cursor.setBlockFormat(layout)


def _set_table(table: QTextTable) -> None:
    layout = table.format()
    layout.setBorderCollapse(True)
    layout.setBorder(0)
    layout.setCellPadding(6)
    layout.setTopMargin(8)
    layout.setBottomMargin(8)
    layout.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))  # 100 may round up
    table.setFormat(layout)
    for down, across in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(down, across)
        rule = cell.format().toTableCellFormat()
        rule.setBottomBorder(1)
        rule.setBottomBorderStyle(layout.BorderStyle.BorderStyle_Solid)
        rule.setBottomBorderBrush(QColor(colors().border))
        cell.setFormat(rule)
