"""UIMA CAS, as XMI or JSON, which INCEpTION exports. Offsets count UTF-16 units."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kinner.core.formats.json_records.records import Record
from kinner.core.formats.marked.layers import entity_layers, is_linguistic
from kinner.core.formats.offsets import counting
from kinner.core.formats.options import Loss
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import UNTYPED
from kinner.core.messages import UserError
from kinner.core.values import Document, Span

_XMI_ID = "{http://www.omg.org/XMI}id"
# XML 1.1 may hold control characters, which the parser refuses. Noncharacters stand in for them.
_CONTROL = re.compile(r"&#(?:([12]?[0-9]|3[01])|x([01]?[0-9A-Fa-f]));")
_CONTROLS = {0xFDD0 + code: code for code in range(32)}
_NO_LABELS = ("sofa", "begin", "end", "identifier", "_type")

type Structure = tuple[str, Mapping[str, Any]]  # its type, and its features


def is_xmi(source: Source) -> bool:
    return source.head.lstrip().startswith("<") and "http:///uima/cas.ecore" in source.head


def read_xmi(source: Source) -> Iterator[Document]:
    from lxml import etree

    limits.check_size(source.name, source.size, limits.MAX_WHOLE_BYTES)
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, encoding="utf-8")
    try:
        for passage in source.passages():
            parser.feed(_CONTROL.sub(_stand_in, passage + "\n").encode())
        root = parser.close()
    except etree.XMLSyntaxError:
        raise source.damaged() from None
    structures = [
        # {http:///webanno/custom.ecore}Drug is the type webanno.custom.Drug.
        (
            re.sub(r"^\{http:/+|ecore\}", "", str(it.tag)).replace("/", "."),
            {
                "%ID" if key == _XMI_ID else key: value.translate(_CONTROLS)
                for key, value in it.items()
            },
        )
        for it in root.iterchildren("*")
    ]
    return source.each([(1, structures)], lambda it: _document(source, it))


def _stand_in(reference: re.Match[str]) -> str:
    return chr(0xFDD0 + (int(reference[1]) if reference[1] else int(reference[2], 16)))


def is_json(record: Record) -> bool:
    return "%FEATURE_STRUCTURES" in record or "_views" in record


def read_json(source: Source, record: Record) -> Document:
    if "_views" not in record:
        return _document(source, [(it["%TYPE"], it) for it in record["%FEATURE_STRUCTURES"]])
    # The older JSON has short type names. It lists what others refer to by its number.
    shared = record.get("_referenced_fss", {})
    types = record.get("_context", {}).get("_types", {})
    structures = [("uima.cas.Sofa", it | {"%ID": id_}) for id_, it in shared.items()]
    for view in record["_views"].values():
        for name, items in view.items():
            full = types.get(name, {}).get("_id", name)
            structures += [(full, shared[str(it)] if type(it) is int else it) for it in items]
    return _document(source, structures)


def _document(source: Source, structures: Iterable[Structure]) -> Document:
    structures = list(structures)
    sofas = [it for _, it in structures if "sofaString" in it]
    if not sofas:
        raise UserError("The record has no text under “{key}”.", key="sofaString")
    sofa = next((it for it in sofas if it.get("sofaID") == "_InitialView"), sofas[0])
    text, name = sofa["sofaString"], source.title or source.path.stem
    at = counting(text, utf16=True)
    layers: dict[str, list[Span]] = {}
    ids = {}
    for kind, features in structures:
        if title := features.get("documentTitle"):
            name = title.removesuffix(".txt")
        elif {"Governor", "@Governor"} & features.keys():
            source.report.lose(Loss.RELATIONS, not is_linguistic(kind))
        elif "end" in features and not is_linguistic(kind):
            start, end = (str(features.get(edge, 0)) for edge in ("begin", "end"))
            if not (start.isdecimal() and end.isdecimal()):
                raise source.damaged()
            view = features.get("sofa", features.get("@sofa"))
            if start != end and str(view) == str(sofa.get("%ID")):
                span = Span(at(int(start)), at(int(end)), _label(kind, features))
                layers.setdefault(kind, []).append(span)
                ids[span] = str(features.get("identifier") or "")
            else:
                source.report.lose(Loss.OTHER_ANNOTATIONS)
    return source.document(text, entity_layers(layers, source.report), name=name, outside_ids=ids)


def _label(kind: str, features: Mapping[str, Any]) -> str:
    """A layer without a feature of words is itself the label."""
    worded = (
        value
        for key, value in features.items()
        if key[0] not in "%@" and key not in _NO_LABELS and type(value) is str
        if value.strip() and not re.fullmatch(r"true|false|[-0-9. ]+", value)
    )
    short = kind.rpartition(".")[2]
    return str(features.get("value") or next(worded, UNTYPED if short == "NamedEntity" else short))
