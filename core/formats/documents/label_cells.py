"""Table cells that hold a row's labels: a list of spans as JSON, or a tag for each token."""

import ast
from typing import Any

import orjson

from kinner.core.formats.json_records.records import Record, is_spelled
from kinner.core.formats.tags import tag_list
from kinner.core.messages import UserError


def holds_labels(cell: str) -> bool:
    """Whether the cell is a list of tags, or of things with offsets."""
    if tag_list(cell):
        return True
    try:
        value = value_of(cell) if is_spelled(cell) else None
    except UserError:
        return False
    if type(value) is dict:
        value = value.get("entities")
    if type(value) is not list or not value:
        return False
    if type(first := value[0]) is dict:
        return any("start" in key or "begin" in key for key in first)
    if type(first) is list:
        return len(first) in (3, 4) and list(map(type, first[:3])) == [int, int, str]
    return all(type(it) is str for it in value) and bool(tag_list(" ".join(value)))


def record(text: str, labels: dict[str, str], columns: dict[str, str]) -> Record:
    """The JSON record that a row stands for."""
    found: Record = {key: it for key, it in columns.items() if key not in ("label", "entities")}
    found |= {f"{key}_": columns[key] for key in ("label", "entities", "text") if key in columns}
    found["text"] = text
    for cell in labels.values():
        value = value_of(cell) if cell.strip() else []
        value = value.get("entities", []) if type(value) is dict else value
        if type(value) is str or (value and type(value[0]) is str):
            tokens = value_of(text) if is_spelled(text) else text
            found |= {"tokens": tokens, "ner_tags": value.split() if value == "O" else value}
        else:
            key = "entities" if "start_idx" in cell else "label"
            found[key] = [*found.get(key, ()), *value]
    return found


def value_of(cell: str) -> Any:
    """What a cell spells in JSON or, as pandas saves lists, in Python. Else the cell itself."""
    if not cell.lstrip().startswith(("[", "{")):
        return cell
    try:
        return orjson.loads(cell)
    except orjson.JSONDecodeError:
        try:
            return orjson.loads(orjson.dumps(ast.literal_eval(cell.strip())))
        except SyntaxError, ValueError, TypeError, RecursionError, MemoryError:
            raise UserError("The list “{cell}” is damaged or cut short.", cell=cell[:60]) from None
