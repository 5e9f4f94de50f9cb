"""Chooses a pretrained encoder by the languages of a text."""

import re
from collections.abc import Iterable

CHINESE = "google-bert/bert-base-chinese"
ENGLISH = "google-bert/bert-base-cased"
MULTILINGUAL = "google-bert/bert-base-multilingual-cased"
DEFAULT_MEGABYTES = {CHINESE: 412, ENGLISH: 436, MULTILINGUAL: 714}

# Frequent in English and rare in other languages, unlike "in", "was", "to" or "a".
_ENGLISH_WORDS = re.compile(
    r"the|of|and|for|with|that|this|from|are|were|has|have|had|been|it|its|his|she|they|their|you"
    r"|we|my|not|but|or|which|who|said|would|at|by|after|when|there|be"
)
_LONG_SENTENCE = 8  # words; an English one this long nearly always has one of those


def suited_encoders(sentences: Iterable[str]) -> list[str]:
    """The best encoder for `sentences`, then any that can stand in for it.

    A one-language encoder needs evidence, since the multilingual one is never far behind it.
    """
    import regex  # slow to import, and the window's start needs only the names above

    find_han = regex.compile(r"\p{Han}").findall
    find_kana_or_hangul = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}]").findall
    find_other_words = regex.compile(r"(?V1)[\p{L}\p{M}--\p{Han}]+").findall
    chinese, size = 0.0, 0.0  # in words; a Chinese one has about two characters
    others: list[list[str]] = []
    for sentence in sentences:
        han, words = len(find_han(sentence)), find_other_words(sentence.lower())
        size += han / 2 + len(words)
        # Chinese sentences often hold Latin terms, which the Chinese encoder knows.
        if han > len(words) / 2 and len(find_kana_or_hangul(sentence)) <= han / 10:
            chinese += han / 2 + len(words)
        else:
            others.append(words)
    if chinese >= 0.9 * size:
        return [CHINESE, MULTILINGUAL]
    unaccented = sum(word.isascii() for words in others for word in words)
    if unaccented >= 0.97 * size and _is_english(others):
        return [ENGLISH, MULTILINGUAL]
    readable = ((CHINESE, chinese), (ENGLISH, unaccented))
    return [MULTILINGUAL, *(name for name, words in readable if words >= size / 2)]


def _is_english(sentences: list[list[str]]) -> bool:
    size = english = foreign = 0
    for words in sentences:
        marks = sum(bool(_ENGLISH_WORDS.fullmatch(word)) for word in words)
        size += len(words)
        english += marks
        foreign += len(words) if len(words) >= _LONG_SENTENCE and not marks else 0
    return english >= 0.1 * size and foreign <= 0.2 * size
