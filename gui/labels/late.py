"""The reminder that some done sentences have not been checked for a label."""

from PySide6.QtWidgets import QFrame

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.storage.annotations.labels import none_missed, unchecked_counts
from kinner.storage.project import Change, Topic


class LateLabelBanner(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._name = context, ""
        self.setProperty("role", "banner")
        self.text = text_label(wrap=True)
        self.setToolTip(
            tr(
                "They were done without this label. "
                "Until you answer, training takes it as unknown in them."
            )
        )
        self.recheck = button(
            tr("Recheck them"), lambda: context.recheck_wanted.emit(self._name), "flat"
        )
        self.none_missed = button(
            tr("None was missed"), lambda: none_missed(context.project, self._name), "flat"
        )
        answers = row(None, self.none_missed, self.recheck, spacing=0)
        self.setLayout(column(self.text, answers, margin=8, spacing=2))
        self.hide()
        context.changed.connect(self._hear)
        self._count()

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.LABELS, Topic.SOURCES, Topic.DOCUMENTS, Topic.SENTENCES):
            self._count()

    def _count(self) -> None:
        project = self._context.project
        self._context.jobs.start(
            f"late {id(self)}", lambda _: unchecked_counts(project), self._show
        )

    def _show(self, counts: dict[str, int]) -> None:
        self.setVisible(bool(counts))
        if counts:
            self._name, count = next(iter(counts.items()))
            self.text.setText(
                tr(
                    "Done sentences not checked for {name}: {count:,}",
                    name=self._name,
                    count=count,
                )
            )
