"""Colours, the style sheet and icons, for the light and the dark theme."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files

import orjson
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from kinner.gui.preferences import preferences


@dataclass(frozen=True)
class Colors:
    window: str
    surface: str
    hover: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selected: str
    good: str
    warning: str


LIGHT = Colors(
    *("#f4f5f7", "#ffffff", "#eceef2", "#dcdfe5", "#1c2230", "#626b7c"),
    *("#2f62d9", "#ffffff", "#e6edfc", "#178a5b", "#9a6200"),
)
DARK = Colors(
    *("#191b20", "#22252c", "#2d313a", "#383d48", "#e5e8ee", "#9aa3b4"),
    *("#6f9bff", "#10141c", "#2a3550", "#4cc793", "#e6b455"),
)


def colors() -> Colors:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def follow_preference(application: QApplication) -> None:
    """Apply the theme that the user chose, or else the system's, now and whenever it changes."""
    hints = application.styleHints()
    if not application.property("followsScheme"):
        application.setProperty("followsScheme", True)
        hints.colorSchemeChanged.connect(lambda _: follow_preference(application))
    schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    chosen = schemes.get(str(preferences().value("theme")))
    hints.setColorScheme(chosen or Qt.ColorScheme.Unknown)  # for the title bar and native dialogs
    apply_theme(application, dark=(chosen or hints.colorScheme()) == Qt.ColorScheme.Dark)


def apply_theme(application: QApplication, *, dark: bool) -> None:
    chosen, role = DARK if dark else LIGHT, QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for color, roles in (
        (chosen.surface, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Link, role.Accent)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    application.setStyle("Fusion")
    application.setPalette(palette)
    sheet = (files("kinner.resources") / "style.qss").read_text("utf-8")
    for name, color in asdict(chosen).items():
        sheet = sheet.replace(f"@{name}", color)
    application.setStyleSheet(sheet)


def tinted(color: str | QColor, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def ink(color: str) -> QColor:
    """A label's colour, dark or light enough to read as text on its own tint."""
    hue, saturation = QColor(color).hslHueF(), QColor(color).hslSaturationF()
    return QColor.fromHslF(hue, saturation, 0.78 if colors() is DARK else 0.27)


@cache
def icon(name: str, color: str = "#7b8496") -> QIcon:
    """One of resources/icons.json. The default colour holds in both themes."""
    path = orjson.loads((files("kinner.resources") / "icons.json").read_bytes())[name]
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{path}" fill="none" stroke="{color}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    return QIcon(pixmap)
