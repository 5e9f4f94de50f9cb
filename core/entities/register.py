"""What the user has decided about names: which mean one entity, which do not, which are none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kinner.core.entities.names import Identity, name_key


class Entry(NamedTuple):
    """A stored entity."""

    id: int
    label: str
    name: str  # the preferred one
    aliases: tuple[str, ...]  # every name whose mentions it may have
    note: str = ""
    outside_id: str = ""
    listed: bool = False  # in the user's own register
    named: bool = False  # its name is stored, and so stays when it gains others

    @property
    def identity(self) -> Identity:
        return f"\n{self.id}", self.label  # no name's key has a line break

    @property
    def in_a_register(self) -> bool:
        """Whether it is in the user's register, or has an id in some other."""
        return self.listed or bool(self.outside_id)


class Register:
    """Finds the entity of a mention. A name that no entry has is an entity by itself."""

    def __init__(
        self,
        entries: Iterable[Entry] = (),
        owners: Mapping[Identity, Sequence[int]] | None = None,
        links: Mapping[int, int] | None = None,
        distinct: Iterable[tuple[str, str, str]] = (),
        banned: frozenset[Identity] = frozenset(),
    ) -> None:
        """`owners` gives each name's entries, the usual one first, and `links` a span's entry."""
        self.entries = {it.id: it for it in entries}
        self.links = links or {}
        self.banned = banned
        self._owners = owners or {}
        self._distinct: dict[Identity, set[str]] = {}
        for first, second, label in distinct:
            for one, other in ((first, second), (second, first)):
                self._distinct.setdefault((name_key(one), label), set()).add(name_key(other))

    def owners(self, name: str, label: str) -> list[Entry]:
        """The entries that have this name, the usual one first."""
        return [self.entries[it] for it in self._owners.get((name_key(name), label), ())]

    def usual_entries(self) -> Iterator[tuple[Identity, Entry]]:
        """Each name with the entry that it means where a mention has no link."""
        return ((name, self.entries[ids[0]]) for name, ids in self._owners.items())

    def entry(self, name: str, label: str, span_id: int = 0) -> Entry | None:
        """The entry that a mention belongs to."""
        linked = self.entries.get(self.links.get(span_id, 0))
        if linked and linked.label == label:
            return linked
        owners = self._owners.get((name_key(name), label))
        return self.entries[owners[0]] if owners else None

    def identity(self, name: str, label: str, span_id: int = 0) -> Identity:
        """What all the mentions of this mention's entity have in common."""
        entry = self.entry(name, label, span_id)
        return entry.identity if entry else (name_key(name), label)

    def are_distinct(self, names: Iterable[str], others: Iterable[str], label: str) -> bool:
        """Whether the user has said of any two of them that they are not the same."""
        keys = set(map(name_key, others))
        return any(keys & self._distinct.get((name_key(it), label), set()) for it in names)


NO_ENTRIES = Register()
