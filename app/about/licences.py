"""The third-party parts of this installation, each with the text of its licence."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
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
    notice: Callable[[], str]  # reads its licence's name and text, and where its source is


def parts() -> list[Part]:
    """All that is installed beside Kinner, by name."""
    libraries = (it for it in metadata.distributions() if it.name != "kinner")
    notices = {f"{it.name} {it.version}": partial(_notice, it) for it in libraries}
    for path in packaged_folder().glob("licences/*.txt"):
        notices[path.stem] = partial(path.read_text, "utf-8")
    return [Part(name, notices[name]) for name in sorted(notices, key=str.lower)]


def _notice(library: metadata.Distribution) -> str:
    facts = library.metadata
    classes = (it for it in facts.get_all("Classifier", []) if it.startswith("License ::"))
    named = ", ".join(it.rpartition(":: ")[2] for it in classes)
    licence = facts.get("License-Expression") or named or facts.get("License") or ""
    addresses = [*facts.get_all("Home-page", []), *facts.get_all("Project-URL", [])]
    paths = (it for it in library.files or () if _LICENCE_FILE.search(it.as_posix()))
    texts = [
        path.read_binary().decode(errors="replace")
        for path in paths
        if "Commercial" not in path.name  # Qt's other licence, which some of its wheels hold alone
    ]
    return "\n\n".join(["\n".join([licence, *addresses]), *(texts or _standard_texts(licence))])


def _standard_texts(licence: str) -> list[str]:
    folder = files("kinner.resources") / "licences"
    names = (name for word, name in _STANDARD_TEXTS.items() if word in licence)
    return [(folder / name).read_text("utf-8") for name in names]
