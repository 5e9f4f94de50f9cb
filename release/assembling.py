"""Fills the folder that every package is made from, as `contents.py` describes it."""

import compileall
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path
from py_compile import PycInvalidationMode

import run
from release import contents
from release.contents import System
from release.wheel import build_wheel


def call(*command: str | Path, **options) -> None:
    """Run a program, and stop the build if it fails."""
    subprocess.run(command, check=True, **options)


def libraries_of(runtime: Path, system: System) -> Path:
    """The `site-packages` folder."""
    return runtime / system.standard_library / "site-packages"


def add_python(runtime: Path, system: System) -> None:
    """conda-forge's Python runs from any folder, and any system can lay it out for another."""
    call(
        *("micromamba", "create", "--yes", "--quiet", "--always-copy", "--no-pyc"),
        *("--override-channels", "--channel", "conda-forge", "--platform", system.conda_platform),
        # Paths that are compiled in, such as OpenSSL's, then name a folder that only root can make.
        *("--prefix", runtime, "--relocate-prefix", "/opt/kinner"),
        *(f"python={run.VERSION}.*=*_cp{run.VERSION.replace('.', '')}", *system.conda_packages),
    )
    for record in runtime.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] in contents.UNUSED_CONDA_PACKAGES:
            for name in package["files"]:
                (runtime / name).unlink(missing_ok=True)
        elif package["files"]:
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            paths = [it for it in folder.rglob("*") if it.suffix not in (".DOCX", ".RTF")]
            texts = [it.read_text("utf-8", "replace") for it in sorted(paths) if it.is_file()]
            _add_licence(
                runtime, f"{package['name']} {package['version']}", package["license"], *texts
            )
    for library in runtime.glob("Library/bin/*.dll"):  # Windows looks beside python.exe
        library.replace(runtime / library.name)
    _delete(it for it in runtime.glob("bin/*") if it.name != f"python{run.VERSION}")
    _delete([libraries_of(runtime, system)])
    _delete(it for it in runtime.rglob("*") if not it.exists())  # links to what has gone
    for folder, _, _ in runtime.walk(top_down=False):
        if not any(folder.iterdir()):
            folder.rmdir()


def add_libraries(runtime: Path, system: System) -> bool:
    """Install the pinned wheels and Kinner. Returns whether torch is the build for the CPU."""
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": contents.OLDEST_MACOS}
    target = ("--python", sys.executable, "--python-platform", system.wheel_platform)

    def uv(verb: str, *arguments: str | Path, given: str = "") -> list[str]:
        command = (sys.executable, "-m", "uv", "pip", verb, "--quiet", *target, *arguments)
        options = {"cwd": run.ROOT, "env": environment, "input": given, "text": True}
        return subprocess.check_output(command, **options).split()

    def install(*arguments: str | Path) -> None:
        uv("install", "--no-deps", "--target", libraries_of(runtime, system), *arguments)

    # Unlike pip, uv reads each library's conditions as the target system would.
    bare = ("--only-binary=:all:", "--no-header", "--no-annotate", "--constraint=constraints.txt")
    pins = uv("compile", *bare, "pyproject.toml", "-", given="smart-open")  # gensim needs it
    is_for_cpu = system is not contents.LINUX
    if not is_for_cpu and (torch := run.cpu_torch([sys.executable, "-m", "pip"])):
        install("--default-index", run.TORCH_INDEX, torch)
        pins = [it for it in pins if not it.startswith(("torch==", *contents.CUDA_LIBRARIES))]
        is_for_cpu = True
    install(*pins)
    with tempfile.TemporaryDirectory() as scratch:
        install(build_wheel(Path(scratch)))
    return is_for_cpu


def add_gensim(runtime: Path, system: System) -> None:
    """gensim has no wheel, so the one that run.py built for this environment is copied."""
    for file in metadata.files("gensim") or ():
        if file.suffix != ".pyc":
            copy = libraries_of(runtime, system) / file
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), copy)


def add_encoders(runtime: Path, names: Sequence[str]) -> None:
    """Copy encoders in from this machine, after downloading those that it lacks."""
    from kinner.core.tagging.encoder import downloading, encoder_files

    for name in names:
        files = encoder_files.find(name) or downloading.download(name)
        folder = runtime / "share/kinner/encoders" / name
        folder.mkdir(parents=True)
        for path in files.paths:
            shutil.copyfile(path, folder / path.name)
        terms = f"A pretrained encoder. Its page gives its licence: https://huggingface.co/{name}"
        _add_licence(runtime, name.replace("/", " "), terms)


def trim(runtime: Path, system: System) -> None:
    """Delete what is never used."""
    for folder, patterns in (
        (libraries_of(runtime, system), contents.UNUSED_IN_LIBRARIES),
        (runtime / system.standard_library, contents.UNUSED_IN_STANDARD_LIBRARY),
        (runtime, contents.UNUSED_IN_RUNTIME),
    ):
        for pattern in patterns:
            _delete(folder.glob(pattern, case_sensitive=True))


def precompile(runtime: Path, system: System) -> None:
    """Or else the first start takes minutes, and in a read-only folder every start does."""
    compileall.compile_dir(
        runtime / system.standard_library,
        rx=re.compile(contents.NOT_PRECOMPILED),
        stripdir=runtime,
        force=True,
        quiet=2,
        # An installer may change the times by which Python would check them.
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )


def _add_licence(runtime: Path, name: str, *texts: str) -> None:
    folder = runtime / "share/kinner/licences"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_text("\n\n".join(texts), "utf-8")


def _delete(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir(follow_symlinks=False):
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
