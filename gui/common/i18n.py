"""Translation. Every string for the user is a literal in `tr`, `Message` or `UserError`."""

import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, Qt, QTranslator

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
    # A Linux desktop's file dialog speaks only the desktop's language; Qt's speaks Kinner's.
    foreign = sys.platform == "linux" and code[:2] != QLocale.system().name()[:2]
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, foreign)
    qts = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    own = str(TRANSLATIONS)
    for name, folder in (("qtbase", qts), ("qt_gaps", own), ("kinner", own)):
        translator = QTranslator(application)
        if translator.load(f"{name}_{code}", folder):
            application.installTranslator(translator)
