"""When two wordings are the same name."""

import re
import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache

from kinner.core.text.reading import read, read_part
from kinner.core.values import Span

_IGNORED = re.compile(r"(?<!\d) | (?!\d)|(?<=[^\W\d]{2})[-‐](?=[^\W\d]{2})")
# How a company's registered name ends, in lower case.
LEGAL_FORM = re.compile(
    r"(?:股份)?(?:有限)?(?:责任)?公司$|株式会社|(?:[ ,]+(?:inc|incorporated|corp|corporation|co"
    r"|company|ltd|limited|llc|llp|plc|gmbh|ag|s\.?a|n\.?v|pty|pte)\.?)+$"
)

type Identity = tuple[str, str]  # a name's key or a stored entity's, and the label


def folded(text: str) -> str:
    """A text without its letter case, width and white space, and without hyphens in words.

    At a line's end, nobody can tell whether a hyphen belongs to the name.
    """
    plain = unicodedata.normalize("NFKC", read(text)).casefold()
    return _IGNORED.sub("", " ".join(plain.split()))


name_key = lru_cache(maxsize=1 << 18)(folded)


def is_registered(name: str) -> bool:
    """Whether a name has a company's legal form."""
    return bool(LEGAL_FORM.search(name.casefold()))


def default_name(aliases: Sequence[str]) -> str:
    """A company's registered name, or else the first."""
    return max(filter(is_registered, aliases), key=len, default=aliases[0])


def is_banned(text: str, span: Span, banned: Container[Identity]) -> bool:
    """Whether a span of `text` has one of the names that the user never wants suggested."""
    return (name_key(read_part(text, span.start, span.end)), span.label) in banned
