"""The buttons that accept, reject or relabel all the mentions of the chosen entity."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from kinner.app.entities import editing
from kinner.core.entities.counting import Entity, Scope, Standing
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, row
from kinner.storage.project import Project


class EntityActions(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._entity: Entity | None = None
        self._scope = Scope()
        self.accept = button(tr("Accept all"), lambda: self._run(editing.accept_all))
        self.accept.setToolTip(tr("Its suggestions become spans that nobody has checked"))
        self.reject = button(tr("Reject all"), lambda: self._run(editing.reject_all))
        self.reject.setToolTip(tr("Its suggestions and unchecked spans go. Checked spans stay"))
        self.relabel = button(tr("Change the label"), lambda: None)
        self.labels = QMenu(self)
        self.relabel.setMenu(self.labels)
        self.labels.triggered.connect(lambda action: self._relabel(action.data()))
        self.setLayout(row(self.accept, self.reject, self.relabel, None))

    def show_entity(self, entity: Entity | None, scope: Scope) -> None:
        self._entity, self._scope = entity, scope
        self.setVisible(entity is not None)
        if entity is None:
            return
        self.accept.setEnabled(entity.counts[Standing.SUGGESTED] > 0)
        self.reject.setEnabled(entity.counts[Standing.CHECKED] < entity.total)
        others = [name for name in self._context.label_colors if name != entity.label]
        self.relabel.setEnabled(bool(others))
        if others != [action.data() for action in self.labels.actions()]:
            self.labels.clear()
            for name in others:
                self.labels.addAction(name.replace("&", "&&")).setData(name)

    def _relabel(self, label: str) -> None:
        self._run(lambda project, entity, scope: editing.relabel(project, entity, scope, label))

    def _run(self, edit: Callable[[Project, Entity, Scope], int]) -> None:
        context, entity, scope = self._context, self._entity, self._scope
        if entity is None:
            return

        def done(count: int) -> None:
            notice = tr("Changed {count:,} mentions of “{name}”", count=count, name=entity.text)
            context.notice.emit(notice)

        name = f"edit entity {entity.identity}"
        context.jobs.start(name, lambda _: edit(context.project, entity, scope), done)
