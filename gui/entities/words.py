"""An entity and its names in a few words."""

from collections.abc import Sequence

from kinner.core.entities.counting import Entity
from kinner.gui.canvas.positions import displayed
from kinner.gui.common.i18n import tr

_LONGEST = 60
_LISTED = 5


def brief(names: Sequence[str]) -> str:
    """The first few, each on one line and cut short."""
    shown = (" ".join(it[:_LONGEST].split()) + "…" * (len(it) > _LONGEST) for it in names[:_LISTED])
    return displayed(" / ".join(shown)) + " …" * (len(names) > _LISTED)


def menu_text(name: str) -> str:
    """A user's text as a menu shows it literally."""
    return brief([name]).replace("&", "&&")


def described(entity: Entity) -> str:
    """One line that tells an entity from another of its name."""
    parts = (entity.text, entity.outside_id, entity.entry.note if entity.entry else "")
    count = tr("Mentions: {count:,}", count=entity.total)
    return " · ".join([*(brief([it]) for it in parts if it), count])


def other_names(entity: Entity) -> str:
    """Empty if it has none."""
    others = [it for it in dict.fromkeys([*entity.wordings, *entity.names]) if it != entity.text]
    return tr("Also written as {wordings}", wordings=brief(others)) if others else ""
