"""Chinese words and their parts of speech, from jieba."""

import rjieba


def segment(text: str) -> list[tuple[str, str]]:
    """(word, part of speech) pairs whose words join up to `text`."""
    return list(rjieba.tag(text))
