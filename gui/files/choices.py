"""The import dialog's controls: how files are read, and which reviews are left out."""

import re
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from kinner.app.files.import_preview import Preview
from kinner.core.formats.options import LooksLabelled, ReadOptions
from kinner.core.formats.registry import READ_FORMATS
from kinner.core.text.review_filter import ReviewFilter, parse_keywords
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import column, form, row, text_label

_ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 (GBK, GB2312)",
    "big5hkscs": "Big5",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Latin-1)",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}


def choice(items: Mapping[Any, str]) -> QComboBox:
    box = QComboBox()
    # Or a long heading in somebody's table would set the dialog's width.
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, title in items.items():
        box.addItem(title, value)
    return box


class ReadingChoices(QWidget):
    """A row shows only where it applies to the files, or the user has set it."""

    changed = Signal()

    def __init__(self, *, general: bool) -> None:
        super().__init__()
        self._general = general
        automatic = {None: tr("Automatic")}
        self.format = choice({**automatic, **{k: it.title for k, it in READ_FORMATS.items()}})
        self.encoding = choice({**automatic, **_ENCODINGS})
        self.text_column = choice({})
        self.text_column.setPlaceholderText(tr("Choose the column that holds the text"))
        self.tag_names = QLineEdit(placeholderText="O, B-PER, I-PER, …")
        self.lines = choice(
            {**automatic, False: tr("A document a file"), True: tr("A document a line")}
        )
        self.complete = choice(
            {
                None: tr("Partly: records with spans are done, the others untouched"),
                True: tr("Yes: every entity is marked, also where there is none"),
                False: tr("No: I will check every record"),
            }
        )
        self.skip_bad = QCheckBox(tr("Skip records that cannot be read"))
        self._form = form(
            {
                tr("Format"): self.format,
                tr("Encoding"): self.encoding,
                tr("Text column"): self.text_column,
                tr("Tag names"): self.tag_names,
                tr("Documents"): self.lines,
                tr("Fully labelled?"): self.complete,
                "": self.skip_bad,
            }
        )
        self._form.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._form)
        for box in (self.format, self.encoding):
            box.currentIndexChanged.connect(self._forget_columns)
        for box in (self.format, self.encoding, self.text_column, self.lines):
            box.currentIndexChanged.connect(self.changed)
        self.tag_names.textChanged.connect(self.changed)
        self.skip_bad.toggled.connect(self.changed)
        self._proposed_column: str | None = None
        self.follow(Preview(), bad_record=False)

    def options(self) -> ReadOptions:
        chosen = self.text_column.currentData()
        return ReadOptions(
            format=self.format.currentData(),
            encoding=self.encoding.currentData(),
            text_column=None if chosen == self._proposed_column else chosen,
            tag_names=tuple(re.findall(r"[^\s,，]+", self.tag_names.text())),
            skip_bad=self.skip_bad.isChecked(),
            lines=self.lines.currentData(),
        )

    def completeness(self) -> bool | None:
        asked = self._form.isRowVisible(self.complete)
        return self.complete.currentData() if asked else None

    def follow(self, preview: Preview, *, bad_record: bool) -> None:
        report = preview.report
        titles = [READ_FORMATS[name].title for name in report.formats]
        _name_the_guess(self.format, [] if isinstance(preview.error, LooksLabelled) else titles)
        _name_the_guess(self.encoding, [_ENCODINGS.get(it, it.upper()) for it in report.encodings])
        if not self.text_column.count():
            self._proposed_column = report.text_column
            self.text_column.blockSignals(True)
            for name in preview.columns:
                self.text_column.addItem(name, name)
            self.text_column.setCurrentIndex(self.text_column.findData(report.text_column))
            self.text_column.blockSignals(False)
        numbered = "huggingface" in report.formats and (preview.error or self.tag_names.text())
        for field, applies in (
            (self.text_column, self.text_column.count() > 1),
            (self.tag_names, numbered),
            (self.lines, "text" in report.formats),
            (self.complete, preview.may_be_complete and not self._general),
            (self.skip_bad, bad_record or self.skip_bad.isChecked()),
        ):
            self._form.setRowVisible(field, bool(applies))

    def _forget_columns(self) -> None:
        self.text_column.clear()


def _name_the_guess(box: QComboBox, found: list[str]) -> None:
    if box.currentIndex() == 0:
        named = tr("Automatic: {found}", found=tr(", ").join(found))
        box.setItemText(0, named if found else tr("Automatic"))


class ReviewChoices(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.wanted = QCheckBox(tr("Leave out reviews that are too short, too long or unrelated"))
        self.shortest = QSpinBox(maximum=9999, value=5)
        self.longest = QSpinBox(maximum=99999, value=200)
        self.shortest.setAccessibleName(tr("Shortest"))
        self.longest.setAccessibleName(tr("Longest"))
        self.keywords = QLineEdit(
            placeholderText=tr("Words about the product, such as: battery, screen, price")
        )
        unit = text_label(tr("Chinese characters or words"), "muted")
        lengths = row(self.shortest, text_label("–"), self.longest, unit, None)
        fields = form({tr("Length"): lengths, tr("Mentions one of"): self.keywords})
        fields.setContentsMargins(23, 0, 0, 0)
        details = QWidget(visible=False)
        details.setLayout(fields)
        self.setLayout(column(self.wanted, details))
        self.wanted.toggled.connect(details.setVisible)
        self.wanted.toggled.connect(self.changed)
        self.keywords.textChanged.connect(self.changed)
        for box in (self.shortest, self.longest):
            box.setSpecialValueText(tr("any"))
            box.valueChanged.connect(self.changed)

    def reviews(self) -> ReviewFilter | None:
        if not self.wanted.isChecked():
            return None
        keywords = parse_keywords(self.keywords.text())
        return ReviewFilter(self.shortest.value(), self.longest.value(), keywords)
