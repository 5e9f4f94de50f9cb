"""Colours, the style sheet and icons, for the light and the dark theme."""

import sys
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import orjson
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from kinner.gui.common.preferences import preferences

_RESOURCES = Path(str(files("kinner.resources")))
_CHINESE_FONTS = {"darwin": "PingFang SC", "win32": "Microsoft YaHei UI"}
_SMALLEST_POINTS = 10  # Chinese characters blur below this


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
    danger: str
    primary: str  # under white text


LIGHT = Colors(
    *("#f4f5f7", "#ffffff", "#eceef2", "#dcdfe5", "#1c2230", "#626b7c"),
    *("#2f62d9", "#ffffff", "#e6edfc", "#178a5b", "#9a6200", "#c93434", "#2f62d9"),
)
DARK = Colors(
    *("#191b20", "#22252c", "#2d313a", "#383d48", "#e5e8ee", "#9aa3b4"),
    *("#6f9bff", "#10141c", "#2a3550", "#4cc793", "#e6b455", "#ff8585", "#3b6be0"),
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
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, tinted(chosen.muted, 0.7))
    if not application.styleSheet():
        application.setStyle("Fusion")
        application.setFont(_readable(application.font()))
    application.setPalette(palette)
    sheet = (_RESOURCES / "style.qss").read_text("utf-8")
    sheet = sheet.replace("@controls", (_RESOURCES / "controls").as_posix())
    for name, color in asdict(chosen).items():
        sheet = sheet.replace(f"@{name}", color)
    application.setStyleSheet(sheet)


def _readable(font: QFont) -> QFont:
    """Left alone, Qt may draw Chinese with a Japanese font, whose forms differ."""
    font.setFamilies([font.family(), _CHINESE_FONTS.get(sys.platform, "Noto Sans CJK SC")])
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINTS))
    return font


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
    return _rendered(
        f'<svg viewBox="0 0 24 24"><path d="{_icon_paths()[name]}" fill="none" stroke="{color}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )


def logo() -> QIcon:
    return QIcon(str(_RESOURCES / "logo.svg"))


@cache
def _icon_paths() -> dict[str, str]:
    return dict(orjson.loads((_RESOURCES / "icons.json").read_bytes()))


def _rendered(svg: str) -> QIcon:
    """Drawn at each size that common scale factors ask for, since shrinking blurs thin lines."""
    made, renderer = QIcon(), QSvgRenderer(svg.encode())
    for size in (16, 20, 24, 32, 48, 96):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        made.addPixmap(pixmap)
    return made
