"""A spaCy pipeline component that sets `doc.ents` from a model. spaCy finds it by entry point."""

from collections.abc import Iterable, Iterator
from itertools import batched
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


class Recognizer:
    """Entities that the pipeline has already set stay. A span grows to spaCy's whole tokens."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in batched(docs, batch_size, strict=False):
            for doc, found in zip(batch, self._tagger.tag([it.text for it in batch]), strict=True):
                spans = (doc.char_span(*it.span, alignment_mode="expand") for it in found)
                free = [it for it in spans if it and not any(token.ent_type for token in it)]
                doc.set_ents(filter_spans(free), default="unmodified")
                yield doc


def make_recognizer(nlp: Any, name: str, model: str, fast: bool) -> Recognizer:
    """`model` is the folder of an exported model."""
    from kinner.core.tagging.model_files import load_model

    return Recognizer(load_model(model, fast=fast))


Language.factory("kinner", default_config={"fast": False}, func=make_recognizer)
