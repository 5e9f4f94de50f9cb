"""`kinner suggest`: suggestions from a file, a ready-made model or a local language model."""

import re
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.cli.files import declare_reading, read_options, reading_advice
from kinner.cli.label_mapping import add_map_option
from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, note, progress_bar, show, whole_number
from kinner.core.messages import UserError

if TYPE_CHECKING:
    from kinner.app.jobs.workbench import Workbench
    from kinner.core.progress import Progress
    from kinner.core.suggesting.sources import Source
    from kinner.storage.project import Project

_ADDRESS = re.compile(r"\w+://|[^/\\]+:\d+(/|$)")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def register(commands: Commands) -> None:
    parser = command(commands, "suggest", suggest)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    either = parser.add_mutually_exclusive_group().add_argument
    either(
        "--from",
        dest="source",
        metavar="SOURCE",
        help="a file of predictions, a token-classification model's folder or Hugging Face name, "
        "or a local server's address such as http://localhost:11434",
    )
    either("--remove", metavar="NAME", help="take a source's suggestions away")
    add = parser.add_argument
    add("--model", metavar="NAME", help="which of the server's models to ask")
    add("--limit", type=whole_number, metavar="N", help="ask a model about N sentences only")
    add("--again", action="store_true", help="start over, and do not go on from the last run")
    add_map_option(parser)
    declare_reading(parser)


def suggest(arguments: Namespace) -> None:
    """get suggestions from outside; without --from, list the sources and their acceptance"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.suggestions import outside

    writes = bool(arguments.source or arguments.remove)
    with opened(arguments.project, read_only=not writes) as project:
        if not arguments.source:
            _list(project, arguments)
            return
        bench = Workbench(project)
        with progress_bar() as bar, reading_advice():
            source = _source(bench, arguments, bar)
        label_map = outside.proposed_map(project, source) | _given_map(source, arguments)
        for name in source.labels:
            unused = f"left out; to use it, pass --map {name}=LABEL"
            note(f"{name} -> {label_map.get(name, unused)}")
        with progress_bar() as bar:
            outcome = outside.suggest_from(
                bench, source, label_map, again=arguments.again, limit=arguments.limit, progress=bar
            )
    result = {"source": source.origin.name, "labels": label_map, **asdict(outcome)}
    show(arguments, result, "\n".join(map(str, (outcome.headline(), *outcome.remarks()))))


def _source(bench: Workbench, arguments: Namespace, progress: Progress) -> Source:
    from kinner.app.suggestions import outside

    name: str = arguments.source
    if _ADDRESS.match(name):
        models = {it.name: it for it in outside.language_models(bench, name)}
        chosen = arguments.model or (next(iter(models)) if len(models) == 1 else "")
        if not (model := models.get(chosen) or models.get(f"{chosen}:latest")):
            raise UserError("Choose a model with --model: {names}.", names=", ".join(models))
        return model
    path = Path(name)
    # A mistyped file in a folder that is here must not be asked for on the hub.
    on_hub = _HUB_NAME.fullmatch(name) and not path.parent.exists()
    if on_hub or (path / "config.json").is_file():
        return outside.tagger(bench, name, None, progress)
    return outside.prediction_file(bench, path, read_options(arguments), progress)


def _given_map(source: Source, arguments: Namespace) -> dict[str, str]:
    given = dict(arguments.map)
    if unknown := given.keys() - source.labels:
        raise UserError(
            "{source} has no label {name} to map.", source=source.origin.name, name=min(unknown)
        )
    return given


def _list(project: Project, arguments: Namespace) -> None:
    from kinner.storage.annotations.outside_sources import remove_source, standings

    found = standings(project)
    if name := arguments.remove:
        if not (named := [it for it in found if it.origin.name == name]):
            raise UserError("There is no source named {name}.", name=name)
        for it in named:
            remove_source(project, it.origin)
            found.remove(it)
    lines = [
        f"{it.origin.name}: {it.waiting:,} waiting, accepted {it.accepted:,} of "
        f"{it.accepted + it.declined:,} reviewed"
        + ("" if it.acceptance is None else f" ({it.acceptance:.0%})")
        for it in found
    ]
    result = [it._asdict() | {"origin": it.origin._asdict()} for it in found]
    show(arguments, result, "\n".join(lines) or "There are no suggestions from outside.")
