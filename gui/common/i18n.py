"""Translation. Every string for the user is a literal in `tr`, `Message` or `UserError`."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from kinner.core.messages import Message
from kinner.gui.common.preferences import preferences

CONTEXT = "kinner"
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
TRANSLATIONS = Path(str(files("kinner.resources"))) / "translations"


def tr(template: str, /, **values: Any) -> str:
    return said(Message(template, **values))


def said(message: Message) -> str:
    values = {k: said(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    return QCoreApplication.translate(CONTEXT, message.template).format(**values)


def language() -> str:
    """The one the user chose, or else the first of the system's that Kinner has."""
    wanted = [str(preferences().value("language", "")), *QLocale.system().uiLanguages()]
    return next((code for name in wanted for code in LANGUAGES if name[:2] == code[:2]), "en")


def install_language(application: QCoreApplication) -> None:
    """For Kinner's words and Qt's own. Widgets that exist already keep their text."""
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.setParent(None)
    code = language()
    qts = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("qtbase", qts), ("kinner", str(TRANSLATIONS))):
        translator = QTranslator(application)
        if translator.load(f"{name}_{code}", folder):
            application.installTranslator(translator)
