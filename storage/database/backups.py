"""Backups: whole copies of a project in a folder beside it, thinned as they age."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from kinner.core.folders import data_folder
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.storage.database.connecting import damaged, is_sound
from kinner.storage.database.drafts import drafting, remove_database
from kinner.storage.project import Project

ALWAYS_KEPT = 3
BUDGET_BYTES = 2 << 30
# Besides the newest few, the last backup of each of so many hours, days, weeks and months stays.
_PERIODS = {"%Y%m%d%H": 6, "%Y%m%d": 7, "%G%V": 4, "%Y%m": 6}
_STAMP = "%Y%m%dT%H%M%SZ"


class Reason(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    REPLACED = "before-replacement"


_NAME = re.compile(rf"(\d{{8}}T\d{{6}}Z)-({'|'.join(Reason)})\.kinner")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    reason: Reason
    size: int


def backup_folder(path: Path) -> Path:
    """Where the backups of the project at `path` are."""
    return path.with_name(f"{path.name}.backups")


def list_backups(path: Path) -> list[Backup]:
    """Newest first. Other files in the folder are none of Kinner's business."""
    return [
        Backup(file, datetime.fromisoformat(named[1]), Reason(named[2]), file.stat().st_size)
        for file in sorted(backup_folder(path).glob("*.kinner"), reverse=True)
        if (named := _NAME.fullmatch(file.name))
    ]


def new_backup_path(path: Path, reason: Reason) -> Path:
    """Its name sorts after all the others, even if the clock was set back."""
    folder = backup_folder(path)
    folder.mkdir(mode=0o700, exist_ok=True)
    later = [backup.made + timedelta(seconds=1) for backup in list_backups(path)]
    return folder / f"{max([datetime.now(UTC), *later]):{_STAMP}}-{reason}.kinner"


def back_up(project: Project, reason: Reason, progress: Progress = SILENT) -> Path:
    """Write a backup, and return its path."""
    with project.upkeep:
        remove_unfinished_backups(project.path)
        target = new_backup_path(project.path, reason)
        edited = project.path.stat().st_mtime_ns
        with drafting(target) as draft:
            project.copy_to(draft, progress)
            # Copies of a damaged project would in time push out the good ones.
            if not is_sound(draft):
                raise damaged(project.path)
            os.utime(draft, ns=(edited, edited))  # by which the next change is noticed
        for backup in surplus(list_backups(project.path)):
            remove_database(backup.path)
    return target


def back_up_if_changed(project: Project, progress: Progress = SILENT) -> Path | None:
    """Write a backup, unless the newest has all that the project has."""
    newest = next(iter(list_backups(project.path)), None)
    if newest and newest.path.stat().st_mtime_ns == project.path.stat().st_mtime_ns:
        return None
    return back_up(project, Reason.AUTOMATIC, progress)


def rescue_if_replaced(project: Project) -> None:
    """If another program replaced the file, keep the open version as a backup: `rescued`."""
    # The project's folder may be gone too, or full.
    for folder in (project.path.parent, data_folder()) if project.was_replaced() else ():
        with suppress(OSError, UserError):
            target = new_backup_path(folder / project.path.name, Reason.REPLACED)
            with drafting(target) as draft:
                project.rescue(draft)
            project.rescued = target
            return


def remove_unfinished_backups(path: Path) -> None:
    """Delete the drafts that a crash left behind."""
    for draft in backup_folder(path).glob(".*.draft"):
        remove_database(draft)


def surplus(backups: Sequence[Backup]) -> list[Backup]:
    """Which of `backups`, newest first, to delete. Only automatic ones are ever thinned."""
    automatic = [backup for backup in backups if backup.reason is Reason.AUTOMATIC]
    kept = set(automatic[:ALWAYS_KEPT])
    room = BUDGET_BYTES - sum(backup.size for backup in kept)
    # The longest periods choose first, so that a big project still has some old backups.
    for period, count in reversed(_PERIODS.items()):
        last_of: dict[str, Backup] = {}
        for backup in automatic:
            last_of.setdefault(f"{backup.made:{period}}", backup)
        for backup in list(last_of.values())[:count]:
            if backup not in kept and backup.size <= room:
                kept.add(backup)
                room -= backup.size
    return [backup for backup in automatic if backup not in kept]
