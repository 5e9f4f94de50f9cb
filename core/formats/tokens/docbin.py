"""spaCy's DocBin, a sentence a Doc."""

from collections.abc import Iterable
from pathlib import Path

from kinner.core.formats.done import flattened, sentences_of
from kinner.core.formats.options import Report
from kinner.core.messages import UserError
from kinner.core.text.tokens import tokenize
from kinner.core.values import Document, Span


def write(documents: Iterable[Document], path: Path, report: Report, guesses: bool) -> None:
    """Every span is in `doc.spans["sc"]`, and those that do not overlap are in `doc.ents`."""
    try:
        from spacy.tokens import Doc, DocBin
        from spacy.vocab import Vocab
    except ImportError:
        raise UserError("This format needs spaCy. Install Kinner with its extra “spacy”.") from None

    vocabulary, packed = Vocab(), DocBin(attrs=["ENT_IOB", "ENT_TYPE"], store_user_data=guesses)
    for document in documents:
        for text, spans in sentences_of(document):
            words, spaces = _words(text, spans)
            doc = Doc(vocabulary, words=words, spaces=spaces)
            placed = {span: doc.char_span(*span) for span in spans}
            doc.ents = [placed[span] for span in flattened(spans, report)]
            doc.spans["sc"] = list(placed.values())
            if guesses:
                doc.user_data["kinner"] = {"guessed": True}
            packed.add(doc)
    path.write_bytes(packed.to_bytes())


def _words(text: str, spans: tuple[Span, ...]) -> tuple[list[str], list[bool]]:
    """spaCy keeps one space with the word before it, and any other white space as a word."""
    words: list[str] = []
    spaces: list[bool] = []
    at = 0
    for start, end in (*tokenize(text, spans), (len(text), len(text))):
        if words and at < start and text[at] == " ":
            spaces[-1] = True
            at += 1
        for word in filter(None, (text[at:start], text[start:end])):
            words.append(word)
            spaces.append(False)
        at = end
    return words, spaces
