"""Merging and deleting a label, after saying how much that touches."""

from PySide6.QtWidgets import QWidget

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, confirm, form, text_label
from kinner.gui.labels.badge import label_choice
from kinner.storage.annotations.labels import delete_label, merge_labels, usage


def ask_to_delete(context: Context, parent: QWidget, name: str) -> None:
    def delete() -> None:
        context.jobs.start(f"remove label {name}", lambda _: delete_label(context.project, name))

    question = tr("Delete the label {name} with everything that has it?", name=name)
    confirm(parent, f"{question}\n\n{_touched(context, name)}", tr("Delete"), delete, danger=True)


def ask_to_merge(context: Context, parent: QWidget, name: str) -> None:
    dialog = Dialog(parent, tr("Merge labels"))
    target = label_choice(tr("Merge into"), [it for it in context.labels if it.name != name])

    def merge() -> None:
        into = target.currentData()
        context.jobs.start(
            f"remove label {name}", lambda _: merge_labels(context.project, name, into)
        )
        dialog.accept()

    dialog.setLayout(
        column(
            text_label(
                tr("Everything that has the label {name} gets another.", name=name), wrap=True
            ),
            form({tr("Merge into"): target}),
            text_label(_touched(context, name), "muted"),
            dialog.buttons(tr("Merge"), merge),
            margin=20,
            spacing=14,
        )
    )
    dialog.setMinimumWidth(420)
    dialog.open()


def _touched(context: Context, name: str) -> str:
    spans, rules = usage(context.project, name)
    lines = [tr("Spans: {count:,}", count=spans)]
    if rules:
        lines.append(tr("Dictionary terms and patterns: {count:,}", count=rules))
    return "\n".join([*lines, tr("You can undo this.")])
