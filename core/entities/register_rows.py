"""Reading the user's own register from the rows of a spreadsheet."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kinner.core.entities.names import name_key
from kinner.core.messages import UserError


class Role(Enum):
    """What a column holds."""

    UNUSED = auto()
    ID = auto()
    NAME = auto()
    ALIASES = auto()
    LABEL = auto()
    NOTE = auto()


class Layout(NamedTuple):
    skipped: int  # rows of title and header
    roles: list[Role]


class ListedEntity(NamedTuple):
    outside_id: str
    label: str
    names: list[str]  # the preferred one first
    note: str


_TITLES = {
    Role.ALIASES: r"\w*(?:alias|aliases|synonyms?|aka|abbreviations?|acronyms?)\d*"
    r"|(?:short|other|former|english)names?"
    r"|.{0,4}(?:别名|別名|别称|简称|簡稱|曾用名|同义词|缩写|英文名称?)\d*",
    Role.ID: r"(?:\w*(?:entity|company|customer|mesh|outside|external))?id|identifier|\w*code"
    r"|ticker|.{0,6}(?:编号|編號|代码|代碼|编码)|.{1,4}id",
    Role.NAME: r"\w*name|entity|company|term"
    r"|.{0,4}(?:名称|名稱|全称|全名|姓名|名字)|实体|公司|企业|标准词",
    Role.LABEL: r"label|entitytype|标签|实体类型",
    Role.NOTE: r"notes?|remarks?|comments?|description|备注|说明",
}
_BETWEEN_ALIASES = re.compile(r"[;；|、\n]|(?<=[\u3400-\u9fff)）])\s*[,，/]")
_CODE = re.compile(r"(?=.*\d)[!-~]+")
_TOP_ROWS = 10


def guess_layout(rows: Sequence[Sequence[str]]) -> Layout:
    """By the header. Without one: an id if the first column has codes, the name, then aliases."""
    width = max(map(len, rows), default=0)
    for number, row in enumerate(rows[:_TOP_ROWS], 1):
        roles = [_role(title) for title in row] + [Role.UNUSED] * (width - len(row))
        if Role.NAME in roles and (width == 1 or sum(map(bool, row)) > 1):
            return Layout(number, roles)
    coded = width > 1 and all(_CODE.fullmatch(row[0]) for row in rows[:_TOP_ROWS])
    return Layout(0, ([Role.ID] * coded + [Role.NAME] + [Role.ALIASES] * width)[:width])


def listed_entities(
    rows: Sequence[Sequence[str]], layout: Layout, label: str
) -> list[ListedEntity]:
    """Rows with one id, or with none and one name, are one entity. `label` is for those without."""
    if Role.NAME not in layout.roles:
        raise UserError("Choose the column that has the names.")
    found: dict[tuple[str, ...], ListedEntity] = {}
    for row in rows[layout.skipped :]:
        cells: dict[Role, list[str]] = {role: [] for role in Role}
        for role, cell in zip(layout.roles, row, strict=False):
            parts = _BETWEEN_ALIASES.split(cell) if role is Role.ALIASES else [cell]
            cells[role] += (" ".join(it.split()) for it in parts if it.strip(" \t\r\n-—/"))
        if names := cells[Role.NAME] + cells[Role.ALIASES]:
            id_, own = next(iter(cells[Role.ID]), ""), next(iter(cells[Role.LABEL]), label)
            if not own:
                raise UserError("Choose a label for the register's entities.")
            new = ListedEntity(id_, own, [], "\n".join(cells[Role.NOTE]))
            found.setdefault((own, id_, "" if id_ else name_key(names[0])), new).names.extend(names)
    if not found:
        raise UserError("The file has no names.")
    return list(found.values())


def _role(title: str) -> Role:
    plain = re.sub(r"[\W_]", "", name_key(title))
    return next((role for role, it in _TITLES.items() if re.fullmatch(it, plain)), Role.UNUSED)
