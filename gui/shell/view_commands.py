"""The commands for the theme, the language and help, which need no project."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QApplication, QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.i18n import LANGUAGES, install_language, tr
from kinner.gui.common.page import Page
from kinner.gui.common.preferences import preferences
from kinner.gui.common.theme import follow_preference
from kinner.gui.help.links import open_manual, topic_of
from kinner.gui.shell.about import save_report, show_about
from kinner.gui.shell.command_table import CommandTable
from kinner.gui.shell.palette import Palette, ShortcutSheet


def view_commands(
    window: QWidget,
    table: CommandTable,
    rebuild: Callable[[], None],
    when_free: Callable[[Callable[[], object]], None],
) -> list[Command]:
    """A change of language has to `rebuild` the window, which waits until it is free."""
    application = cast(QApplication, QApplication.instance())

    def set_theme(value: str) -> None:
        preferences().setValue("theme", value)
        follow_preference(application)

    def set_language(value: str) -> None:
        preferences().setValue("language", value)
        install_language(application)
        rebuild()

    def find() -> None:
        table.browsing.emit()
        Palette(window, table.offered()).open()

    def sheet() -> None:
        table.browsing.emit()
        ShortcutSheet(window, table.offered(), table.page).open()

    def manual() -> None:
        open_manual(topic_of(next(filter(Page.isVisible, window.findChildren(Page)), None)))

    system = {"": tr("Same as the system")}
    themes = system | {"light": tr("Light"), "dark": tr("Dark")}
    choices = (
        ("theme", tr("Theme"), themes, set_theme),
        (
            "language",
            tr("Language"),
            system | LANGUAGES,
            lambda value: when_free(partial(set_language, value)),
        ),
    )
    return [
        *(
            Command(
                f"{name}_{value or 'system'}",
                Menu.VIEW,
                title,
                partial(choose, value),
                checked=partial(_is_set, name, value),
                submenu=submenu,
            )
            for name, submenu, titles, choose in choices
            for value, title in titles.items()
        ),
        Command("manual", Menu.HELP, tr("Manual"), manual, ("F1",)),
        Command("tutorial", Menu.HELP, tr("Tutorial"), partial(open_manual, "tutorial.md")),
        Command("terms", Menu.HELP, tr("Terms explained"), partial(open_manual, "terms.md")),
        Command(
            "palette",
            Menu.HELP,
            tr("Find a command…"),
            find,
            ("Ctrl+K", "Ctrl+Shift+P"),
            section=True,
        ),
        Command("shortcuts", Menu.HELP, tr("Keyboard shortcuts"), sheet, ("Ctrl+/",)),
        Command(
            "report",
            Menu.HELP,
            tr("Save a report for support…"),
            partial(save_report, window),
            section=True,
        ),
        Command("about", Menu.HELP, tr("About Kinner"), partial(show_about, window)),
    ]


def _is_set(name: str, value: str) -> bool:
    return bool(preferences().value(name, "") == value)
