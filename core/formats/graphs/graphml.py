"""GraphML, for Gephi and Neo4j: a node for each entity, an edge for each triple."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from kinner.core.formats.graphs.triples import Triple, triples
from kinner.core.formats.options import Report
from kinner.core.values import Document

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Gephi shows `label`. Neo4j takes a node's type from `labels`, and an edge's from `label`.
_KEYS = {
    "node": ("label", "labels", "name", "type", "outside_id"),
    "edge": ("label", "weight", "status", "sentence", "document"),
}


def write(documents: Iterable[Document], path: Path, report: Report, guesses: bool) -> None:
    """An edge has its first sentence, and weighs as much as it has relations."""
    weights: Counter[tuple[object, ...]] = Counter()
    first: dict[tuple[object, ...], Triple] = {}
    for it in triples(documents):
        ends = it.head.entity, it.tail.entity
        key = (ends if it.directed else frozenset(ends), it.relation, it.status)
        weights[key] += 1
        first.setdefault(key, it)
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for part, names in _KEYS.items():
        for name in names:
            kind = "double" if name == "weight" else "string"
            about = {"for": part, "attr.name": name, "attr.type": kind}
            SubElement(root, "key", about, id=_key_id(part, name))
    graph = SubElement(root, "graph", id="G", edgedefault="directed")
    nodes = {end.entity: end for it in first.values() for end in (it.head, it.tail)}
    ids = {node: f"n{number}" for number, node in enumerate(nodes)}
    for entity, name, outside_id, _, span in nodes.values():
        labels = ":" + span.label.replace(":", "_")
        about = {"id": ids[entity], "labels": labels}
        _add(graph, "node", about, name, labels, name, span.label, outside_id)
    for number, (edge, it) in enumerate(first.items()):
        about = {"source": ids[it.head.entity], "target": ids[it.tail.entity], "label": it.relation}
        values = (it.relation, str(weights[edge]), it.status, it.sentence, it.document)
        _add(graph, "edge", about | {"id": f"e{number}"}, *values)
    indent(root)
    ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _key_id(part: str, name: str) -> str:
    return "caption" if (part, name) == ("node", "label") else name


def _add(graph: Element, part: str, about: Mapping[str, str], *values: str) -> None:
    element = SubElement(graph, part, {key: _NOT_XML.sub(" ", it) for key, it in about.items()})
    for name, value in zip(_KEYS[part], values, strict=True):
        SubElement(element, "data", key=_key_id(part, name)).text = _NOT_XML.sub(" ", value)
