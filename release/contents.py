"""The one description of what a package holds, on all three systems.

Every package is the same folder: Python from conda-forge, the pinned libraries from their wheels,
gensim, and Kinner's own wheel. Below is what differs, and what is left out.
"""

import tomllib
from dataclasses import dataclass

from run import ROOT
from run import VERSION as PYTHON

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
# An upgrade and the uninstaller delete this folder whole, so no folder of the user's has its name.
RUNTIME = "kinner-runtime"
OLDEST_MACOS = "14.0"  # what torch's wheel needs


@dataclass(frozen=True)
class System:
    """A system that Kinner is packaged for."""

    name: str
    conda_platform: str
    wheel_platform: str
    standard_library: str = f"lib/python{PYTHON}"
    conda_packages: tuple[str, ...] = ()


# Qt needs these on X11, and a usual desktop lacks them.
_XCB = ("xcb-util-cursor", "xcb-util-keysyms", "xcb-util-wm")
LINUX = System("linux", "linux-64", "x86_64-manylinux_2_34", conda_packages=_XCB)
WINDOWS = System("windows", "win-64", "x86_64-pc-windows-msvc", standard_library="Lib")
MACOS = System("macos", "osx-arm64", "aarch64-apple-darwin")

UNUSED_CONDA_PACKAGES = {
    *("ld_impl_linux-64", "libpython", "ncurses", "pip", "pthread-stubs", "readline", "tk"),
    # The system's own must be used: they have to match its drivers, or its idea of whom to trust.
    *("ca-certificates", "libxcb", "ucrt", "xorg-libxau", "xorg-libxdmcp"),
    *("_openmp_mutex", "libgcc", "libgomp"),
}
UNUSED_IN_RUNTIME = (
    *("conda-meta", "etc", "include", "libs", "Scripts", "ssl", "Tools", "Library"),
    *("share/doc", "share/info", "share/man", "lib/cmake", "lib/pkgconfig"),
    *("**/*.a", "**/*.lib", "**/*.pdb", "**/*.pyi"),
)
UNUSED_IN_STANDARD_LIBRARY = ("ensurepip", "idlelib", "test", "tkinter", "turtledemo", "config-*")
_UNUSED_QT = ("Designer", "Help", "Labs", "Lottie", "Qml", "qml", "Quick", "Sql", "UiTools")
_QT_TOOLS = ("assistant", "designer", "linguist", "lrelease", "lupdate", "Assistant", "Linguist")
UNUSED_IN_LIBRARIES = (
    *("bin", ".lock", "gensim/test", "gensim/**/*.c", "gensim/**/*.cpp"),
    *(f"{name}/**/tests" for name in ("networkx", "numpy", "scipy", "sklearn", "sympy")),
    *("torch/include", "torch/share", "torch/test", "torch/bin/protoc*", "torch/bin/*[Tt]est*"),
    *("torch/lib/*test*", "torch/bin/*.exe"),
    *(f"PySide6/**/*{name}*" for name in (*_UNUSED_QT, "Compositor", "compositor")),
    *(f"PySide6/**/{name}*" for name in _QT_TOOLS),
    *(f"PySide6/**/{name}" for name in ("doc", "glue", "include", "libexec", "metatypes")),
    *("PySide6/lib", "PySide6/resources", "PySide6/typesystems", "PySide6/**/sqldrivers"),
    *("PySide6/*.exe", "PySide6/opengl32sw.dll"),
)
CUDA_LIBRARIES = ("cuda-", "nvidia-", "triton")  # what torch's usual Linux wheel brings along
# Hundreds of architectures, of which a user loads one. Python compiles that one when it does.
NOT_PRECOMPILED = r"transformers[/\\]models[/\\](?!auto[/\\]|bert[/\\])"
