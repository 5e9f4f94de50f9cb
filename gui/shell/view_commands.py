"""The commands for the theme, the language and help, which need no project."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QApplication, QLabel, QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.i18n import LANGUAGES, install_language, tr
from kinner.gui.common.preferences import preferences
from kinner.gui.common.theme import follow_preference, logo
from kinner.gui.common.widgets import Dialog, button, column, row, text_label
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
        Command("palette", Menu.HELP, tr("Find a command…"), find, ("Ctrl+K", "Ctrl+Shift+P")),
        Command("shortcuts", Menu.HELP, tr("Keyboard shortcuts"), sheet, ("F1", "Ctrl+/")),
        Command("about", Menu.HELP, tr("About Kinner"), partial(_about, window), section=True),
    ]


def _is_set(name: str, value: str) -> bool:
    return bool(preferences().value(name, "") == value)


def _about(window: QWidget) -> None:
    from importlib.metadata import version

    dialog, image = Dialog(window, tr("About Kinner")), QLabel()
    image.setPixmap(logo().pixmap(56))
    words = column(
        text_label(f"Kinner {version('kinner')}", "title"),
        text_label(tr("Your text and labels stay on this computer."), "muted"),
    )
    close = row(None, button(tr("Close"), dialog.accept))
    dialog.setLayout(column(row(image, words, spacing=16), close, margin=20, spacing=16))
    dialog.open()
