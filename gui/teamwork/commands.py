"""The window's commands for teamwork. What they run is imported on first use."""

from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr


def teamwork_commands(context: Context, parent: QWidget) -> list[Command]:
    def deal() -> None:
        from kinner.gui.teamwork.deal_dialog import offer_deal

        offer_deal(context, parent)

    def share() -> None:
        from kinner.gui.teamwork.deal_dialog import save_copy

        save_copy(context, parent)

    def merge() -> None:
        from kinner.gui.teamwork.merge_dialog import choose_and_merge

        choose_and_merge(context, parent)

    def differences() -> None:
        from kinner.gui.teamwork.differences import show_differences

        show_differences(context, parent)

    return [
        Command("deal", Menu.FILE, tr("Deal out documents…"), deal),
        Command("share", Menu.FILE, tr("Save a copy for a colleague…"), share),
        Command("merge", Menu.FILE, tr("Merge a colleague's work…"), merge),
        Command("differences", Menu.FILE, tr("Differences and agreement…"), differences),
    ]
