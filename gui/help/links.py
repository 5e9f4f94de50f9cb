"""Ways into the manual. It is imported when it is first opened, which keeps launch quick."""

from PySide6.QtWidgets import QPushButton, QWidget

from kinner.gui.common.widgets import button

# What F1 opens from a page or a dialog, by the module or package that it is in.
TOPICS = {
    **{name: f"{name}.md" for name in ("entities", "files", "labels", "relations", "review")},
    **{name: f"{name}.md" for name in ("safety", "suggestions", "teamwork", "transfer")},
    "annotate": "annotating.md",
    "canvas": "annotating.md",
    "models": "review.md#the-score",
    "models.compare": "papers.md#comparing-on-your-data",
    "models.encoder_dialog": "training.md#the-encoder-and-the-basic-model",
    "shell.new_project": "labels.md#starting-a-project",
}


def topic_of(widget: QWidget | None) -> str:
    """The link to what the manual says about a page or a dialog, or else to the tutorial."""
    module = type(widget).__module__.removeprefix("kinner.gui.")
    return TOPICS.get(module) or TOPICS.get(module.partition(".")[0], "tutorial.md")


def open_manual(topic: str) -> None:
    """`topic` is a link to the English manual, such as `review.md#the-score`."""
    from kinner.gui.help.manual import Manual

    Manual.the_one().show_topic(topic)


def term_link(text: str, term: str) -> QPushButton:
    """A link to a term's heading in terms.md."""
    return button(text, lambda: open_manual(f"terms.md#{term}"), "flat")
