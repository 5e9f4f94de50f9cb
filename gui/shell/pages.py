"""The window's pages. Each is imported and built when first needed, which keeps launch quick."""

from importlib import import_module
from typing import NamedTuple

from kinner.gui.common.i18n import tr
from kinner.gui.common.page import Page


class Tab(NamedTuple):
    name: str  # also its icon and its package
    title: str

    def page_class(self) -> type[Page]:
        module = import_module(f"kinner.gui.{self.name}.page")
        found: type[Page] = getattr(module, f"{self.name.title()}Page")
        return found


def tabs() -> list[Tab]:
    return [
        Tab("annotate", tr("Annotate")),
        Tab("review", tr("Review")),
        Tab("transfer", tr("Transfer")),
        Tab("models", tr("Models")),
        Tab("entities", tr("Entities")),
    ]
