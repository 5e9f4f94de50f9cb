"""The third-party parts of this installation, each with the text of its licence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from importlib.resources import files

from kinner.core.folders import packaged_folder

_LICENCE_FILE = re.compile(r"(?i)\.dist-info/(licenses/|[^/]*(licen[cs]e|copying|notice))")
# For a library that names one of these licences and leaves its text out, as Qt does.
_STANDARD_TEXTS = {"LGPL-3.0": "LGPL-3.0.txt", "Apache": "Apache-2.0.txt", "MIT": "MIT.txt"}


@dataclass(frozen=True)
class Part:
    """A library, or a piece of the Python that a package brings."""

    name: str  # with its version
    notice: str  # its licence's name, where its source is, and the licence's text


def parts() -> list[Part]:
    """All that is installed beside Kinner, by name."""
    libraries = (it for it in metadata.distributions() if it.name != "kinner")
    found = {it.name: it for it in (*map(_library, libraries), *_packaged_parts())}
    return sorted(found.values(), key=lambda part: part.name.lower())


def _library(library: metadata.Distribution) -> Part:
    facts = library.metadata
    classes = (it for it in facts.get_all("Classifier", []) if it.startswith("License ::"))
    named = ", ".join(it.rpartition(":: ")[2] for it in classes)
    licence = facts.get("License-Expression") or named or facts.get("License") or ""
    addresses = [*facts.get_all("Home-page", []), *facts.get_all("Project-URL", [])]
    texts = [
        path.read_binary().decode(errors="replace")
        for path in library.files or ()
        if _LICENCE_FILE.search(path.as_posix())
    ]
    heading = "\n".join([licence, *addresses])
    notice = "\n\n".join([heading, *(texts or _standard_texts(licence))])
    return Part(f"{library.name} {library.version}", notice)


def _standard_texts(licence: str) -> list[str]:
    folder = files("kinner.resources") / "licences"
    names = (name for word, name in _STANDARD_TEXTS.items() if word in licence)
    return [(folder / name).read_text("utf-8") for name in names]


def _packaged_parts() -> Iterator[Part]:
    for path in packaged_folder().glob("licences/*.txt"):
        yield Part(path.stem, path.read_text("utf-8"))
