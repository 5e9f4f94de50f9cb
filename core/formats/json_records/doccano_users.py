"""doccano's export of a project that is not shared: every document, in a file for each user."""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kinner.core.formats.json_records import json_files
from kinner.core.formats.sources.source import Source
from kinner.core.formats.versions import Version, gathered
from kinner.core.values import Document

_OPENING = re.compile(rb'\{"id": ?[0-9]+, ?"(?:text|data)": ?"(?:[^"\\]|\\.){0,200}')
_COMMENTS = re.compile(rb'"[Cc]omments": ?\[')
_SHARED = "all"  # the file of a project whose users share their labels
_FIRST_LINE_BYTES = 1 << 16


def teams(sources: list[Source]) -> dict[str, list[Source]]:
    """For each user's file, by its identity, the files of all users."""
    alike = defaultdict(list)
    for source in sources:
        if source.path.suffix.lower() == ".jsonl" and source.path.stem != _SHARED:
            with source.open() as file:
                first = file.readline(_FIRST_LINE_BYTES)
            if opening := _OPENING.match(first.removeprefix(BOM_UTF8)):
                # An export of approved documents only has other documents in each file.
                sign = b"" if _COMMENTS.search(first) else opening[0]
                alike[source.identity.removesuffix(source.path.name), sign].append(source)
    return {
        source.identity: team
        for (_, sign), team in alike.items()
        if len(team) > 1 or (not sign and ".zip/" in team[0].name.lower())
        for source in team
    }


def read(team: list[Source], in_zip: bool) -> Iterator[Document]:
    """Each document once. A user who has marked nothing in it has not seen it."""
    versions = [
        Version((str(it.columns.get("id")), it.text), it, source.path.stem, _is_worked_on(it))
        for source in team
        for it in json_files.read(replace(source))
    ]
    if not in_zip and len({it.key for it in versions}) == len(versions):
        return (it.document for it in versions)  # parts of one export, such as train and test
    return gathered(versions, team[0].report)


def _is_worked_on(document: Document) -> bool:
    return len(document.spans) > len(document.unchecked)
