"""`kinner check`."""

from argparse import Namespace
from pathlib import Path

from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, progress_bar, show


def register(commands: Commands) -> None:
    command(commands, "check", check).add_argument("project", type=Path)


def check(options: Namespace) -> int:
    """look for damage in a project, changing nothing"""
    from kinner.storage.database.backups import list_backups
    from kinner.storage.database.checking import Problem, check_project
    from kinner.storage.database.damage import DamagedProject

    try:
        with opened(options.project, read_only=True) as project, progress_bar() as progress:
            problems = check_project(project, progress)
    except DamagedProject:
        problems = [Problem("file", 1)]
    backups = [str(backup.path) for backup in list_backups(options.project.resolve())]
    lines = [str(problem.message) for problem in problems] or ["No problems found."]
    if problems and backups:
        lines.append(f"The newest backup is {backups[0]}. The window can restore it.")
    counts = {problem.kind: problem.count for problem in problems}
    show(options, {"ok": not problems, "problems": counts, "backups": backups}, "\n".join(lines))
    return 1 if problems else 0
