"""Editing a span's attributes and fragments."""

from functools import partial

from kinner.core.annotations.structures import toggled
from kinner.core.values import AttributeType, Span, trimmed
from kinner.gui.common.i18n import tr
from kinner.gui.relations.editing import End, RelationEditor
from kinner.storage.annotations.annotating import Mention
from kinner.storage.annotations.relating import set_attribute, set_fragments


class DetailEditor:
    def __init__(self, editor: RelationEditor) -> None:
        self._editor, self._context = editor, editor.context
        self.growing: End | None = None  # the span whose next fragment is being selected

    def offer_attributes(self) -> None:
        """A menu of the attributes that the selected span's label has."""
        editor = self._editor
        if not (end := editor.selected):
            return
        values = editor.shown.structure(end.sentence).attributes.get(end.placed, {})
        give = partial(set_attribute, self._context.project, Mention(end.sentence.id, end.span))
        menu = editor.menu()
        for kind in editor.shown.attribute_types:
            if kind.fits(end.span.label) or kind.name in values:
                own = menu.addMenu(kind.name.replace("&", "&&")) if kind.choices else menu
                for value in kind.choices or ("",):
                    held = values.get(kind.name) == value
                    toggle = partial(give, kind.name, None if held else value)
                    action = own.addAction((value or kind.name).replace("&", "&&"), toggle)
                    action.setCheckable(True)
                    action.setChecked(held)
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addAction(tr("New attribute…"), partial(self._define, end.span.label))
        editor.pop_up(menu)

    def fragment(self) -> None:
        """Take the selected span. Then add the selected text to it, or cut that out of it."""
        editor, end = self._editor, self.growing
        sentence, selection = editor.canvas.sentence, editor.canvas.selection
        if end is None:
            self.growing = editor.selected
            editor.choose(None)
            return
        self.growing = None
        editor.choose(None)
        if not sentence or not selection or sentence.id != end.sentence.id:
            self._context.notice.emit(tr("Select text in the same sentence as the span."))
        elif part := trimmed(sentence.text, Span(*selection, "")):
            held = dict(editor.shown.decor(sentence, False).fragments).get(end.span)
            parts = toggled(held or [end.span[:2]], part[:2])
            if kept := [it[:2] for at in parts if (it := trimmed(sentence.text, Span(*at, "")))]:
                set_fragments(self._context.project, Mention(sentence.id, end.span), kept)

    def _define(self, label: str) -> None:
        from kinner.gui.relations.type_editor import TypeEditor

        kind = AttributeType(0, "", labels=frozenset([label]))
        TypeEditor(self._context, self._editor.canvas, kind).open()
