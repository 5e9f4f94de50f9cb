"""Alembic's migrations, which bring a project of an older format up to `schema.py`."""

from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config

from kinner.core.progress import SILENT, Progress
from kinner.storage.database.connecting import connect, damaged, engine_for, explained

SCRIPTS = Path(__file__).parent


def upgrade(path: Path, progress: Progress = SILENT) -> None:
    """Upgrade in one transaction: after a failure, a cancel or a crash the file is as it was."""
    with explained(path), closing(connect(path)) as connection:
        # Altering a table drops it, which with foreign keys on would delete its children's rows.
        connection.execute("PRAGMA foreign_keys=OFF")
        with engine_for(connection).begin() as transaction:
            transaction.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(
                attributes={"connection": transaction, "progress": progress.part(0, 0.8)}
            )
            config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
            last_ids = connection.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
            command.upgrade(config, "head")
            # A rebuilt table forgets the ids of its deleted rows, which undo may put back.
            remember = "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?"
            connection.executemany(remember, last_ids)
            progress.update(0.8)
            if transaction.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise damaged(path)
