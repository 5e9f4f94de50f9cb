"""A name cut into the units by which it is compared: Chinese characters, words and numbers."""

import re
import unicodedata
from typing import NamedTuple

from kinner.core.entities.names import LEGAL_FORM

_LONGEST = 120
_STEM = 7  # letters
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_UNIT = re.compile(f"[{_HAN}]|\\d+|[^\\W\\d_{_HAN}]+")
_IS_HAN = re.compile(f"[{_HAN}]")
_STOCK_MARK = re.compile(f"^(?:S?\\*?ST|XD|XR|DR|[SNC])\\s*(?=[{_HAN}])|(?<=[{_HAN}])\\s*[AB]股?$")
_GROUP = re.compile(r"(?<=..)(?:\(?集团\)?|股份| group| holdings?)$")
_ACRONYM = re.compile(r"[A-Z][A-Za-z\d.&/-]{0,7}[A-Z\d]\.?s?")
_CAPITALS = re.compile(r"\b[A-Z]{2,6}\b")
_ENDING = re.compile(r"(?<=[a-z])['’]s\b|(?<=\d)(?:st|nd|rd|th)\b")
_BRITISH = re.compile(r"[ao](?=e[a-z]{2})|(?<=[a-z]{3}o)u(?=r)")  # anaemia, tumour
_SMALL_WORDS = frozenset(["an", "and", "de", "for", "in", "of", "on", "the", "to", "with"])
_ROMAN = "i ii iii iv v vi vii viii ix"
_NUMBERS = {
    word: str(number)
    for words in (
        _ROMAN,
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for number, word in enumerate(words.split(), 1)
}


class Name(NamedTuple):
    units: tuple[str, ...]  # without a legal form, a stock mark or small words such as "of"
    stems: tuple[str, ...]  # the same, with words cut short so that their forms are alike
    length: int  # of all the units
    numbers: frozenset[str]
    chinese: bool  # it opens with a Chinese character
    proper: bool  # it opens and ends with a capitalized word
    registered: bool  # it has a legal form
    shortened: bool  # it has a stock mark, or an ending such as 股份
    acronym: str  # its letters, if the whole is written as one
    capitals: frozenset[str]  # the units that are written as acronyms
    initials: str  # of its words, and all the letters of those acronyms


def parse_name(name: str) -> Name:
    """It has at least one unit."""
    plain = unicodedata.normalize("NFKC", name[:_LONGEST]).strip()
    written = _STOCK_MARK.sub("", plain)
    whole = written.casefold()
    bare = LEGAL_FORM.sub("", whole) or whole
    core = _GROUP.sub("", bare)
    found = _UNIT.findall(_BRITISH.sub("", _ENDING.sub("", core)))
    words = [it for it in found if it not in _SMALL_WORDS] or found or [whole]
    units = [_NUMBERS.get(it, it) for it in words]
    capitals = () if written.isupper() else [it.lower() for it in _CAPITALS.findall(written)]
    spoken = (it for it in words if not it.isdigit() and it not in _ROMAN.split())
    letters = filter(str.isalpha, written.removesuffix("s")) if _ACRONYM.fullmatch(written) else ()
    return Name(
        units=tuple(units),
        stems=tuple(it.removesuffix("s")[:_STEM] or it for it in units),
        length=sum(map(len, units)),
        numbers=frozenset(filter(str.isdigit, units)),
        chinese=bool(_IS_HAN.match(units[0])),
        proper=written[:1].isupper() and written.split()[-1][0].isupper(),
        registered=bare != whole,
        shortened=core != bare or written != plain,
        acronym="".join(letters).lower(),
        capitals=frozenset(capitals),
        initials="".join(it if it in capitals else it[0] for it in spoken),
    )
