"""A document's title, date and source, read from its columns, its file's name or its file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

_COLUMNS = {
    "title": r"(?:news|article|document|doc)?(?:title|headline|subject)"
    r"|.{0,2}(?:标题|標題|题目|题名|篇名)",
    "date": r"(?:pub\w*|post|news|article|release|report|created?)?(?:date|datetime|time|timestamp)"
    r"|(?:published|posted|created)(?:at|on)?|(?!出生).{0,2}(?:日期|时间|時間)",
    "source": r"(?:news)?(?:source|publisher|publication|outlet|media|newspaper|journal|site)"
    r"(?:name)?|.{0,2}(?:来源|來源|媒体|出处|报纸|刊物)(?:名称)?",
}
# What a file states about itself. These are no part of its content: saving it again changes them.
FILE_TITLE = "file_title"
FILE_COLUMNS = (FILE_TITLE, "file_date", "file_source")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = f"({'|'.join(_MONTHS)})[a-z]*\\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR_FIRST = re.compile(r"(?<!\d)([12]\d{3}) ?[-/._年] ?(\d\d?) ?[-/._月] ?(\d\d?)(?!\d)")
_COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_DAY_THEN_MONTH = re.compile(rf"(?<!\d){_DAY}[ -]*(?:of )?{_MONTH}[ ,-]*(\d{{4}}|\d\d(?![\d:]))")
_MONTH_THEN_DAY = re.compile(rf"\b{_MONTH} *{_DAY},? +(\d{{4}})")
_CHINESE_NUMBER = re.compile("[〇○零一二三四五六七八九十]+")
_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_EXCEL_ZERO = date(1899, 12, 30)


class Facts(NamedTuple):
    title: str = ""
    day: date | None = None
    source: str = ""

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (str(self.day or ""), self.source)))

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, (self.byline, self.title)))


class WrittenFacts(NamedTuple):
    """As the document has them."""

    title: str
    day: str
    source: str


NO_FACTS = Facts()


def sources_of(document_ids: Iterable[int], facts: Mapping[int, Facts]) -> list[str]:
    """The sources of these documents, the commonest first."""
    counts = Counter(facts[it].source for it in document_ids if it in facts)
    return [source for source, _ in counts.most_common() if source]


def written_facts(name: str, columns: Mapping[str, Any]) -> WrittenFacts:
    """The user's columns count first, then a date in the name, then what the file states."""
    found: dict[str | None, str] = {}
    for column, value in columns.items():
        if (role := _role(column)) and isinstance(value, str | int | float):
            text = " ".join(str(value).split())
            if text and (role != "date" or readings(text)):
                found.setdefault(role, text)
    if (match := _YEAR_FIRST.search(name) or _COMPACT.search(name)) and readings(match[0]):
        found.setdefault("date", match[0])
    stated = (str(columns.get(it) or "") for it in FILE_COLUMNS)
    return WrittenFacts(*map(found.get, _COLUMNS, stated, strict=True))


@lru_cache(maxsize=1 << 14)
def readings(written: str) -> Mapping[bool | None, date]:
    """The dates that a text can mean, by whether the day is read first or else by None."""
    text = unicodedata.normalize("NFKC", written).casefold().strip()
    text = _CHINESE_NUMBER.sub(_in_digits, text)
    orders: dict[bool | None, tuple[Any, ...]] = {}
    if re.fullmatch(r"[1-6]\d{4}(\.\d+)?", text):
        return {None: _EXCEL_ZERO + timedelta(int(float(text)))}
    if re.fullmatch(r"1\d{9}(\d{3})?", text):  # seconds or milliseconds since 1970
        return {None: datetime.fromtimestamp(int(text[:10])).date()}
    if match := _YEAR_FIRST.search(text) or _COMPACT.search(text):
        orders[None] = match.groups()
    elif match := _MONTH_THEN_DAY.search(text):
        orders[None] = match[3], _MONTHS.index(match[1]) + 1, match[2]
    elif match := _DAY_THEN_MONTH.search(text):
        orders[None] = match[3], _MONTHS.index(match[2]) + 1, match[1]
    elif match := _YEAR_LAST.match(text):
        orders = {True: (match[4], match[3], match[1]), False: (match[4], match[1], match[3])}
    return {order: day for order, parts in orders.items() if (day := _date(*map(int, parts)))}


def read_date(written: str, day_first: bool | None = None) -> date | None:
    """None if it is no date, or could be either of two and `day_first` does not say which."""
    found = readings(written)
    return next(iter(found.values())) if len(set(found.values())) == 1 else found.get(day_first)


@lru_cache(maxsize=1024)
def _role(column: str) -> str | None:
    plain = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", column).casefold())
    return next((role for role, names in _COLUMNS.items() if re.fullmatch(names, plain)), None)


def _in_digits(match: re.Match[str]) -> str:
    tens, ten, ones = match[0].translate(_DIGITS).partition("十")
    return f"{tens or 1}{ones or 0}" if ten else tens


def _date(year: int, month: int, day: int) -> date | None:
    century = 0 if year > 99 else 2000 if year < 69 else 1900  # as POSIX reads two digits
    try:
        return date(century + year, month, day)
    except ValueError:
        return None
