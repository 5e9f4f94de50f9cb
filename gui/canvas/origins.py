"""Where a span or a suggestion came from, in the user's words."""

from kinner.core.values import Maker, Origin, Sentence, Span, Suggestion
from kinner.gui.common.i18n import tr


def origin_text(origin: Origin) -> str:
    """One line that names an origin."""
    name = origin.name
    named, nameless = {
        Maker.PERSON: (tr("Labelled by {name}", name=name), tr("Origin not recorded")),
        Maker.DICTIONARY: (tr("From the dictionary {name}", name=name), tr("From a dictionary")),
        Maker.MODEL: (tr("From the model {name}", name=name), tr("From a model")),
        Maker.FILE: (tr("From the file {name}", name=name), tr("From a file")),
    }[origin.maker]
    return named if name else nameless


def mark_text(sentence: Sentence, mark: Span | Suggestion) -> str:
    """A mark's label, whether a person checked it, and its origin."""
    if isinstance(mark, Suggestion):
        origin, standing = sentence.origins.get(mark.span), tr("Suggestion")
    else:
        origin = sentence.origins.get(mark)
        standing = tr("Not checked") if mark in sentence.unchecked else tr("Checked")
    return f"{mark.label} · {standing}" + (f"\n{origin_text(origin)}" if origin else "")
