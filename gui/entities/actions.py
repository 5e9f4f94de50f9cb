"""The buttons that act on the chosen rows: on all their mentions, or on their names."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from kinner.app.entities import editing, grouping
from kinner.app.entities.live_count import Overview
from kinner.core.entities.counting import Entity, Scope, Standing
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, row
from kinner.gui.entities.dialogs import DetailsDialog, EntityPicker
from kinner.gui.entities.words import menu_text
from kinner.storage.project import Project


class EntityActions(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._entities: Sequence[Entity] = ()
        self._counted: Overview | None = None
        self._scope = Scope()
        self.accept = button(tr("Accept all"), lambda: self._run(editing.accept_all))
        self.accept.setToolTip(tr("Its suggestions become spans that nobody has checked (A)"))
        self.reject = button(tr("Reject all"), lambda: self._run(editing.reject_all))
        self.reject.setToolTip(tr("Its suggestions and unchecked spans go. Checked spans stay (X)"))
        self.relabel = button(tr("Change the label"), lambda: None)
        self.labels = QMenu(self)
        self.relabel.setMenu(self.labels)
        self.labels.triggered.connect(lambda action: self._relabel(action.data()))
        self.more, self.menu = button(tr("More"), lambda: None), QMenu(self)
        self.more.setMenu(self.menu)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.setLayout(row(self.accept, self.reject, self.relabel, self.more, None))

    def show_entities(
        self, entities: Sequence[Entity], counted: Overview | None, scope: Scope
    ) -> None:
        self._entities, self._counted, self._scope = entities, counted, scope
        self.setVisible(bool(entities))
        self.accept.setEnabled(any(it.counts[Standing.SUGGESTED] for it in entities))
        self.reject.setEnabled(any(it.counts[Standing.CHECKED] < it.total for it in entities))
        own = {it.label for it in entities}
        others = [name for name in self._context.label_colors if {name} != own]
        self.relabel.setEnabled(bool(others))
        if others != [action.data() for action in self.labels.actions()]:
            self.labels.clear()
            for name in others:
                self.labels.addAction(menu_text(name)).setData(name)

    def merge(self) -> None:
        """The chosen rows, or the one chosen row and another that the user then picks."""
        chosen, project = self._entities, self._context.project
        if len(chosen) > 1:
            grouping.merge(project, chosen)
        elif chosen and self._counted:
            title = tr("Merge “{name}” with", name=chosen[0].text)
            picker = EntityPicker(self, title, chosen[0], self._counted)
            picker.picked.connect(lambda other: grouping.merge(project, [*chosen, other]))
            picker.open()

    def describe(self) -> None:
        if len(self._entities) == 1:
            DetailsDialog(self, self._context.project, self._entities[0]).open()

    def never_suggest(self) -> None:
        self._run(editing.never_suggest)

    def _fill_menu(self) -> None:
        menu, entity, several = self.menu, self._entities[0], len(self._entities) > 1
        menu.clear()
        menu.addAction(
            (tr("Merge the chosen rows") if several else tr("Merge with…")) + "\tM", self.merge
        )
        if not several and len(entity.names) > 1:
            names = menu.addMenu(tr("Split off"))
            for name in entity.names:
                split = partial(grouping.split, self._context.project, entity, name)
                names.addAction(menu_text(name), split)
        menu.addAction(tr("Name, id and note…") + "\tF2", self.describe).setEnabled(not several)
        menu.addSeparator()
        menu.addAction(tr("Never suggest again") + "\tShift+X", self.never_suggest)

    def _relabel(self, label: str) -> None:
        self._run(lambda project, entities, scope: editing.relabel(project, entities, scope, label))

    def _run(self, edit: Callable[[Project, Sequence[Entity], Scope], int]) -> None:
        context, entities, scope = self._context, self._entities, self._scope
        if not entities:
            return

        def done(count: int) -> None:
            name = editing.title_of(entities)
            context.notice.emit(
                tr("Changed {count:,} mentions of “{name}”", count=count, name=name)
            )

        job = f"edit entity {entities[0].identity}"
        context.jobs.start(job, lambda _: edit(context.project, entities, scope), done)
