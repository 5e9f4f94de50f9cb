"""Writing a token and its tag a line, with a blank line after each sentence."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from kinner.core.formats.done import with_plain_labels
from kinner.core.formats.options import Report
from kinner.core.formats.tags import tagged_sentences
from kinner.core.formats.tokens.conll_layout import GUESSES
from kinner.core.values import Document


def _write(
    positions: str, documents: Iterable[Document], path: Path, report: Report, guesses: bool
) -> None:
    # Most readers of these files split a line at any white space.
    plain = (with_plain_labels(document, report) for document in documents)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        if guesses:
            file.write(f"{GUESSES}\tO\n\n")
        for _, tokens, tags in tagged_sentences(plain, report, positions):
            if "".join(tokens).split(maxsplit=1)[1:]:
                tokens = [" " if token.isspace() else token for token in tokens]
            if tokens[0] == "\ufeff" and not file.tell():
                file.write("\n")  # or it would pass for a byte order mark
            file.write("\n".join(map("\t".join, zip(tokens, tags, strict=True))) + "\n\n")


write_bio = partial(_write, "BIIB")
write_bioes = partial(_write, "BIES")
write_bmes = partial(_write, "BMES")
