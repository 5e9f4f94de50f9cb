"""Asking whether an import writes the day or the month first, and changing the answer."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from kinner.core.entities.facts import read_date
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.entities.words import menu_text
from kinner.storage.documents.facts import DateQuestion, answer_date_question
from kinner.storage.documents.imports import list_imports
from kinner.storage.project import Project


class DateQuestionStrip(QWidget):
    def __init__(self, project: Project, *, narrow: bool = False) -> None:
        super().__init__()
        self._project = project
        self._questions: list[DateQuestion] = []
        self.text = text_label(role="warning", wrap=narrow)
        self.answers = {it: button("", partial(self._answer, it)) for it in (True, False)}
        buttons = row(*self.answers.values(), None)
        self.setLayout(column(self.text, buttons) if narrow else row(self.text, buttons))
        self.hide()

    def ask(self, questions: list[DateQuestion]) -> None:
        """The first of them. With none, the strip is hidden."""
        self._questions = questions
        self.setVisible(bool(questions))
        for question in questions[:1]:
            self.text.setText(tr("Which day is {date} in your documents?", date=question.example))
            for day_first, answer in self.answers.items():
                answer.setText(_meaning(question, day_first))

    def _answer(self, day_first: bool) -> None:
        answer_date_question(self._project, self._questions[0], day_first)


def fill_date_menu(menu: QMenu, project: Project, questions: list[DateQuestion]) -> None:
    """Both ways to read each import's dates, with the user's answer ticked."""
    names = {it.id: it.name for it in list_imports(project)}
    menu.clear()
    for question in reversed(questions):
        menu.addSeparator()
        about = f"{menu_text(names.get(question.source_id, ''))} · {menu_text(question.example)}"
        for day_first in (True, False):
            choose = partial(answer_date_question, project, question, day_first)
            action = menu.addAction(f"{about} → {_meaning(question, day_first)}", choose)
            action.setCheckable(True)
            action.setChecked(question.day_first is day_first)
    menu.menuAction().setVisible(bool(questions))


def _meaning(question: DateQuestion, day_first: bool) -> str:
    day = read_date(question.example, day_first)
    return tr("Day {day} of month {month}", day=day.day, month=day.month) if day else ""
