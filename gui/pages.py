"""The window's pages. Each is imported and built when first shown, which keeps launch quick."""

from collections.abc import Callable
from typing import NamedTuple

from kinner.gui.context import Context
from kinner.gui.i18n import tr
from kinner.gui.page import Page


class Tab(NamedTuple):
    name: str  # also its icon
    title: str
    build: Callable[[Context], Page]


def tabs() -> list[Tab]:
    return [
        Tab("annotate", tr("Annotate"), _annotate),
        Tab("transfer", tr("Transfer"), _transfer),
    ]


def _annotate(context: Context) -> Page:
    from kinner.gui.annotate.page import AnnotatePage

    return AnnotatePage(context)


def _transfer(context: Context) -> Page:
    from kinner.gui.transfer.page import TransferPage

    return TransferPage(context)
