"""Proposing which of the user's labels each of the general corpus's types means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from kinner.core.values import Prediction, Sentence, overlap

_SYNONYMS = (
    "per person persons people name nr 人名 人物 姓名 人 人员",
    "loc location locations place gpe address ns 地名 地点 地址 位置 地区",
    "org organization organisation organizations company nt 机构 机构名 组织 组织机构 "
    "企业 公司 单位",
    "time date t 时间 日期",
    "misc miscellaneous 其他",
)
_GROUP = {name: group for group, names in enumerate(_SYNONYMS) for name in names.split()}
_ENOUGH_SPANS = 15
_SHARE_WITH_NAME, _SHARE_ALONE = 0.55, 0.7
_FOUND_ALONE = 0.15


def by_names(types: Iterable[str], labels: Sequence[str]) -> dict[str, str | None]:
    """The label of the same name, or else the only one that means the same."""
    proposed: dict[str, str | None] = {}
    for name in types:
        same = [label for label in labels if label.casefold() == name.casefold()]
        group = _GROUP.get(name.casefold(), -1)
        alike = same or [label for label in labels if _GROUP.get(label.casefold()) == group]
        proposed[name] = alike[0] if len(alike) == 1 else None
    return proposed


def by_agreement(
    types: Sequence[str],
    labels: Sequence[str],
    general: Sequence[Sentence],
    predictions: Sequence[Prediction],
) -> dict[str, str | None]:
    """Mend the proposal by names with what the user's model calls the general corpus's spans.

    A type that the model spreads over several labels is not used: it would contradict them.
    """
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    seen = Counter(span.label for sentence in general for span in sentence.spans)
    for sentence, prediction in zip(general, predictions, strict=True):
        for span in sentence.spans:
            votes[span.label].update({s.label for s in prediction.suggestions if overlap(s, span)})
    named = by_names(types, labels)
    proposed = dict(named)
    for name in types:
        cast = votes[name].total()
        if cast < _ENOUGH_SPANS:
            continue
        label, agreeing = votes[name].most_common(1)[0]
        if label == named[name]:
            fits = agreeing >= _SHARE_WITH_NAME * cast
        else:
            free = label not in named.values()
            fits = free and agreeing >= max(_SHARE_ALONE * cast, _FOUND_ALONE * seen[name])
        proposed[name] = label if fits else None
    return proposed
