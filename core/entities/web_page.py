"""Tagged documents as one HTML file that needs nothing else and runs no script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path

from kinner.core.entities.counting import (
    Entity,
    Mention,
    ReportedDocument,
    Standing,
    document_title,
    mentions,
)
from kinner.core.entities.names import name_key
from kinner.core.entities.rows import EntityOf
from kinner.core.formats.output import replacing
from kinner.core.progress import Progress
from kinner.core.text.tokens import is_chinese
from kinner.core.values import Label

_STYLE = """
:root { color-scheme: light dark; --c: #8a93a3 }
body { max-width: 52em; margin: 2.5em auto; padding: 0 1.2em; font: 17px/1.6 system-ui,
  "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.5em } h2 { font-size: 1.15em; margin: 2em 0 .2em }
.note { font-size: .85em; opacity: .7; margin: .3em 0 }
.caveat { border-left: 4px solid #e6a23c; padding: .4em .8em; background: #e6a23c22 }
.text { white-space: pre-wrap; line-height: 2.1; margin-top: 1em }
mark { color: inherit; background: color-mix(in srgb, var(--c) 24%, transparent);
  border-bottom: 2px solid var(--c); padding: .1em 0; print-color-adjust: exact }
mark.suggested { background: none; border-bottom-style: dashed }
nav mark { padding: .1em .5em; white-space: nowrap } nav { line-height: 2.2 }
i::after { content: attr(data-label); font: 600 .65em system-ui, sans-serif; margin: 0 .35em;
  color: color-mix(in srgb, var(--c) 65%, CanvasText); white-space: nowrap }
"""
_HEAD = """<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
"""


def write_page(
    documents: Sequence[ReportedDocument],
    out: Path,
    *,
    title: str,
    labels: Sequence[Label],
    notes: Sequence[str],
    caveats: Sequence[str],
    entity_of: EntityOf,
    progress: Progress,
) -> None:
    """`title` is used where there are several documents."""
    classes = {label.name: f"l{label.id}" for label in labels}
    colors = [it for it in labels if re.fullmatch("#[0-9a-fA-F]{3,8}", it.color)]
    counts = Counter(it.span.label for document in documents for it in mentions(document))
    head = _HEAD.format(
        language="zh" if is_chinese(document.text[:1000] for document in documents[:50]) else "en",
        title=escape(document_title(documents[0]) if len(documents) == 1 else title),
        style=_STYLE + "".join(f".l{label.id} {{ --c: {label.color} }}\n" for label in colors),
    )
    legend = (
        f'<mark class="{classes.get(name, "")}">{escape(name)} {count:,}</mark>'
        for name, count in counts.most_common()
    )
    with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{head}<nav>{' '.join(legend)}</nav>\n")
        file.writelines(f'<p class="note">{escape(note)}</p>\n' for note in notes)
        file.writelines(f'<p class="caveat">{escape(caveat)}</p>\n' for caveat in caveats)
        for number, document in enumerate(documents):
            progress.update(number / len(documents))
            if len(documents) > 1:
                file.write(f"<h2>{escape(document_title(document))}</h2>\n")
            if own := " · ".join(f"{name}: {value}" for name, value in document.columns.items()):
                file.write(f'<p class="note">{escape(own)}</p>\n')
            marked = "".join(_marked(document, classes, entity_of))
            file.write(f'<div class="text">{marked}</div>\n')


def _marked(
    document: ReportedDocument, classes: dict[str, str], entity_of: EntityOf
) -> Iterator[str]:
    """Spans may cross and tags may not, so each stretch takes the shortest span's colour."""
    starting, ending = defaultdict(list), defaultdict(list)
    for mention in mentions(document):
        starting[mention.sentence.start + mention.span.start].append(mention)
        ending[mention.sentence.start + mention.span.end].append(mention)
    inside: list[Mention] = []
    for start, end in pairwise(sorted({0, len(document.text), *starting, *ending})):
        inside += starting[start]
        text = escape(document.text[start:end])
        if inside:
            top = min(inside, key=lambda it: it.span.end - it.span.start)
            kind = f"{classes.get(top.span.label, '')} {top.standing.name.lower()}"
            text = f'<mark class="{kind}">{text}</mark>'
        yield text
        for mention in reversed(ending[end]):
            inside.remove(mention)
            # As an attribute, the label stays out of text that is copied or searched.
            kind = classes.get(mention.span.label, "")
            caption = _caption(mention, entity_of(mention))
            yield f'<i class="{kind}" data-label="{escape(caption)}"></i>'


def _caption(mention: Mention, entity: Entity) -> str:
    """It names the entity where the text calls it otherwise."""
    caption = mention.span.label
    if name_key(entity.text) != name_key(mention.text):
        caption += f" → {entity.text}"
    if mention.confidence is not None:
        return f"{caption} {mention.confidence:.0%}"
    return caption + " ?" * (mention.standing is Standing.UNCHECKED)
