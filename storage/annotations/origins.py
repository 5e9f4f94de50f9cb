"""Who or what made annotations and suggestions. Rows refer to an origin by its id."""

from collections.abc import Iterable

from sqlalchemy import Connection, inspect, select, union

from kinner.core.values import Maker, Origin
from kinner.storage.database.schema import metadata, origins

_ALL = select(origins)


def run_origin(run_id: int | None) -> Origin:
    """The origin of what one of the project's own models suggests."""
    return Origin(Maker.MODEL, f"#{run_id}")


def load_origins(connection: Connection) -> dict[int, Origin]:
    """Every origin by its id."""
    rows = connection.execute(_ALL)
    return {id_: Origin(Maker(maker), name) for id_, maker, name in rows}


def origin_ids(connection: Connection, wanted: Iterable[Origin]) -> dict[Origin, int]:
    """The ids of these origins. New ones are stored outside the history, so undo leaves them."""
    ids = {}
    for origin in dict.fromkeys(wanted):
        found = connection.scalar(select(origins.c.id).filter_by(**origin._asdict()))
        insert = origins.insert().values(origin._asdict()).returning(origins.c.id)
        ids[origin] = found or connection.execute(insert).scalar_one()
    return ids


def erase_unused_origins(connection: Connection) -> None:
    """Erase the names that no row has. Empty the history with it, since undo may need them."""
    stored = inspect(connection).get_table_names()  # a backup may be of an older format
    tables = (it for it in metadata.tables.values() if it.name in stored)
    columns = (it.c.origin_id for it in tables if "origin_id" in it.c)
    used = union(*(select(column).where(column.is_not(None)) for column in columns))
    connection.execute(origins.delete().where(origins.c.id.not_in(used)))
