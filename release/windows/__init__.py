"""The Windows package: an NSIS installer. Linux can build it too."""

import shutil
import sys
import zipfile
from importlib.resources import files
from pathlib import Path

from release.assembling import call, libraries_of
from release.contents import PYTHON, RUNTIME, VERSION, WINDOWS
from release.icons import write_icon

_MINGW = {".c": "x86_64-w64-mingw32-gcc", ".cpp": "x86_64-w64-mingw32-g++"}
_IS_CROSS_BUILD = sys.platform != "win32"
HOSTS = ("win32", "linux")
TOOLS = ("makensis", *(_MINGW.values() if _IS_CROSS_BUILD else ()))
_HERE = Path(__file__).parent
_COMMAND = """import sys

from kinner.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
"""


def adapt(runtime: Path) -> None:
    """Add the icon, the `kinner` command and the script that puts it on the PATH."""
    write_icon(runtime / "kinner.ico")
    shutil.copy(_HERE / "user_path.py", runtime)
    _write_command(runtime / "bin" / "kinner.exe")
    if _IS_CROSS_BUILD:
        _cross_compile_gensim(runtime)


def pack(folder: Path, stem: Path, quick: bool) -> Path:
    """Write the installer, and return its path."""
    installer = stem.with_name(f"{stem.name}-setup.exe")
    size = sum(it.stat().st_size for it in folder.rglob("*") if it.is_file())
    values = {
        "VERSION": VERSION,
        "RUNTIME": RUNTIME,
        "SOURCE": folder / RUNTIME,
        "KILOBYTES": size // 1024,
        "INSTALLER": installer,
        "COMPRESSOR": "zlib" if quick else "/SOLID lzma",
    }
    definitions = (f"-D{name}={value}" for name, value in values.items())
    call("makensis", "-V2", "-INPUTCHARSET", "UTF8", *definitions, _HERE / "installer.nsi")
    return installer


def _write_command(path: Path) -> None:
    """The launcher that pip uses too: a program, a line that names Python, and a zipped script."""
    path.parent.mkdir(exist_ok=True)
    launcher = (files("distlib") / "t64.exe").read_bytes()
    script = path.with_suffix(".zip")
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", _COMMAND)
    path.write_bytes(launcher + b"#!<launcher_dir>\\..\\python.exe -I\r\n" + script.read_bytes())
    script.unlink()


def _cross_compile_gensim(runtime: Path) -> None:
    """Replace gensim's Linux modules. The C that Cython wrote for them suits any system."""
    libraries = libraries_of(runtime, WINDOWS)
    headers = (runtime / "include", libraries / "numpy/_core/include", libraries / "gensim/models")
    python = runtime / f"python{PYTHON.replace('.', '')}.dll"
    for module in list(libraries.glob("gensim/**/*.so")):
        stem = module.with_name(module.name.partition(".")[0])
        source = next(filter(Path.exists, map(stem.with_suffix, _MINGW)))
        flags = ("-shared", "-static", "-s", "-O2", "-w", "-fwrapv", "-DMS_WIN64", "-DNDEBUG")
        includes = (f"-I{it}" for it in headers)
        output = ("-o", stem.with_suffix(".pyd"))
        call(_MINGW[source.suffix], *flags, *includes, source, python, *output)
        module.unlink()
