"""The macOS package: Kinner.app in a disk image. It has never been built or run on a Mac."""

import os
import plistlib
from pathlib import Path

from release.assembling import call
from release.contents import OLDEST_MACOS, PYTHON, RUNTIME, VERSION
from release.icons import write_icon

HOSTS = ("darwin",)
TOOLS = ("codesign", "hdiutil")
# -B, because a file that is written into a signed app breaks its seal.
_LAUNCHER = f"""#!/bin/sh
program=$(command -p readlink -f -- "$0")
exec "${{program%/*}}/python{PYTHON}" -I -B -m kinner.cli "$@"
"""
_INFO = {
    "CFBundleName": "Kinner",
    "CFBundleIdentifier": "app.kinner.Kinner",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": "kinner",
    "CFBundleIconFile": "kinner.icns",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "CFBundleLocalizations": ["en", "zh-Hans"],
    "LSMinimumSystemVersion": OLDEST_MACOS,
    "LSArchitecturePriority": ["arm64"],  # or a script is started under Rosetta
    "NSHighResolutionCapable": True,
}
# ctypes needs the first under the hardened runtime; the second lets users replace Qt.
_ENTITLEMENTS = {
    "com.apple.security.cs.allow-unsigned-executable-memory": True,
    "com.apple.security.cs.disable-library-validation": True,
}
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # for one processor, and for several


def adapt(runtime: Path) -> None:
    """Add the program that Finder starts."""
    (runtime / "bin" / "kinner").write_text(_LAUNCHER, "utf-8")
    (runtime / "bin" / "kinner").chmod(0o755)


def pack(folder: Path, stem: Path, quick: bool) -> Path:
    """Write the disk image, and return its path."""
    _sign(make_app(folder))
    (folder / "Applications").symlink_to("/Applications")
    image = stem.with_name(f"{stem.name}.dmg")
    kind = ("-fs", "HFS+", "-format", "UDZO" if quick else "ULMO")
    call("hdiutil", "create", "-ov", "-volname", "Kinner", "-srcfolder", folder, *kind, image)
    return image


def make_app(folder: Path) -> Path:
    """Python lies in `MacOS`, since that is how the menu bar and the Dock learn whose it is."""
    app = folder / "Kinner.app"
    inside = app / "Contents"
    inside.mkdir(parents=True)
    resources = (folder / RUNTIME).rename(inside / "Resources")
    (resources / "bin").rename(inside / "MacOS")
    for name in ("lib", "share"):  # Python looks for these beside its program's folder
        (inside / name).symlink_to(f"Resources/{name}")
    write_icon(resources / _INFO["CFBundleIconFile"])
    (inside / "Info.plist").write_bytes(plistlib.dumps(_INFO))
    return app


def _sign(app: Path) -> None:
    """Sign from the inside out: ad hoc, or as the identity in KINNER_SIGNING_IDENTITY."""
    entitlements = app.parents[1] / "entitlements.plist"
    entitlements.write_bytes(plistlib.dumps(_ENTITLEMENTS))
    identity = os.environ.get("KINNER_SIGNING_IDENTITY")
    hardened = ("--options", "runtime", "--timestamp", "--entitlements", entitlements)
    sign = ("codesign", "--force", "--sign", *((identity, *hardened) if identity else ("-",)))
    for path in [*filter(_is_binary, app.rglob("*")), app]:
        call(*sign, path)


def _is_binary(path: Path) -> bool:
    if not path.is_file(follow_symlinks=False):
        return False
    with path.open("rb") as file:
        return file.read(4) in _MACH_O
