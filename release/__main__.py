"""Build an installer of Kinner into dist/."""

import argparse
import importlib
import shutil
import subprocess
import sys

from kinner.core.gensim_build import gensim_advice
from kinner.core.messages import UserError
from kinner.core.tagging.encoder.languages import CHINESE
from release import assembling, contents
from run import ROOT

SYSTEMS = {it.name: it for it in (contents.LINUX, contents.WINDOWS, contents.MACOS)}


def main() -> None:
    """Each system's module has `TOOLS`, `HOSTS`, `adapt` and `pack`."""
    options = _parser().parse_args()
    system = SYSTEMS[options.system]
    maker = importlib.import_module(f"release.{system.name}")
    if sys.platform not in maker.HOSTS:
        sys.exit(f"The package for {system.name} cannot be built on this system.")
    if missing := [it for it in ("git", "micromamba", *maker.TOOLS) if not shutil.which(it)]:
        sys.exit(f"The build needs {', '.join(missing)}. See docs/releases.md.")
    if advice := gensim_advice():
        sys.exit(str(advice))

    stage = ROOT / "build" / system.name
    if stage.exists():
        shutil.rmtree(stage)
    runtime = stage / "Kinner" / contents.RUNTIME
    print("Gathering Python and the libraries.", file=sys.stderr)
    assembling.add_python(runtime, system)
    is_for_cpu = assembling.add_libraries(runtime, system)
    assembling.add_gensim(runtime, system)
    assembling.add_encoders(runtime, options.encoder)
    maker.adapt(runtime)
    assembling.trim(runtime, system)
    print("Compiling and compressing. This takes several minutes.", file=sys.stderr)
    assembling.precompile(runtime, system)

    marks = ["offline"] * bool(options.encoder) + ["cuda"] * (not is_for_cpu)
    name = "-".join(["Kinner", contents.VERSION, system.name, *marks])
    (ROOT / "dist").mkdir(exist_ok=True)
    # CUDA's gigabytes would take the better part of an hour to compress well.
    package = maker.pack(runtime.parent, ROOT / "dist" / name, options.quick or not is_for_cpu)
    print(f"{package} ({package.stat().st_size / 10**6:.0f} MB)")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python run.py package", description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument(
        "--encoder",
        action="append",
        nargs="?",
        const=CHINESE,
        default=[],
        metavar="NAME",
        help="put an encoder in, for machines with no network; the Chinese one unless named",
    )
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    return parser


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed in {error.cmd[0]}; the cause is above.")
