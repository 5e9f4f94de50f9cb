"""Which of INCEpTION's layers hold entities, in WebAnno TSV and in UIMA CAS alike."""

import re
from collections.abc import Collection, Mapping

from kinner.core.formats.options import Loss, Report
from kinner.core.values import Span

_LINGUISTIC = re.compile(
    r"\.(?:lexmorph|segmentation|syntax|semantics|coref|transform|metadata|structure)\."
    r"|^uima\.|^org\.dkpro\.core\.api\.(?:xml|pdf)"
    r"|^(?:Sentence|Token|Paragraph|Lemma|Stem|POS(?:_\w+)?|Dependency|DocumentMetaData)$"
)


def is_linguistic(layer: str) -> bool:
    """Whether it is a built-in layer about words and sentences."""
    return bool(_LINGUISTIC.search(layer))


def entity_layers(layers: Mapping[str, Collection[Span]], report: Report) -> list[Span]:
    """The spans of the layer for named entities or, if that has none, of the custom layers."""
    named = [name for name, spans in layers.items() if spans and name.endswith("NamedEntity")]
    spans = [span for name in named or layers for span in layers[name]]
    report.lose(Loss.OTHER_ANNOTATIONS, sum(map(len, layers.values())) - len(spans))
    return spans
