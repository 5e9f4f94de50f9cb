"""Tags batches on a Ray cluster. This process reads and writes; the workers get only texts."""

import logging
import os
import pickle
import site
import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import lru_cache
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinner.app.bulk.batches import Batch, Found, question
from kinner.core.messages import UserError

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger

LOCAL = "local"
# A round's batches are in memory together, and at its end cores wait for the last of them.
_ROUND_BATCHES_A_CORE, _MOST_ROUND_BATCHES = 16, 1024
_HOME = "USERPROFILE" if os.name == "nt" else "HOME"


def tag_on_ray(
    tagger: Tagger, batches: Iterable[Batch], address: str, given_spans: bool = False
) -> Generator[tuple[Batch, Found]]:
    """Each batch with what was found in it, in order. Ray repeats what a dead worker had begun."""
    home = str(Path.home()) if address == LOCAL else None
    with _connected(address) as ray:
        model = ray.put(pickle.dumps(tagger))
        cores = int(ray.cluster_resources().get("CPU", 1))
        size = min(_ROUND_BATCHES_A_CORE * cores, _MOST_ROUND_BATCHES)
        for some in batched(batches, size, strict=False):
            rows = [{"asked": pickle.dumps(question(batch, given_spans))} for batch in some]
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            dataset.context.execution_options.preserve_order = True
            dataset.context.enable_progress_bars = False
            tagged = dataset.map(_tag_row, fn_args=(model, home), num_cpus=1)
            for batch, row in zip(some, tagged.iter_rows(), strict=True):
                found = pickle.loads(row["found"])
                if isinstance(found, UserError):
                    raise UserError("On a Ray worker: {problem}", problem=found.message)
                yield batch, found


def _tag_row(row: dict[str, bytes], model: Any, home: str | None) -> dict[str, bytes]:
    if home:  # where the encoder is; see `offline_head`
        os.environ[_HOME] = home
    try:
        return {"found": pickle.dumps(_worker_tagger(model).relate(*pickle.loads(row["asked"])))}
    except UserError as error:  # raised, it would reach the user inside Ray's traceback
        return {"found": pickle.dumps(error)}


@lru_cache(maxsize=1)
def _worker_tagger(model: Any) -> Tagger:
    import ray

    tagger: Tagger = pickle.loads(ray.get(model))
    return tagger


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """Gives the `ray` module, connected. A connection that the caller has made is used as it is."""
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        with offline_head(Path(home)) if address == LOCAL else nullcontext():
            try:
                import ray.data
            except ImportError:
                raise UserError("This needs Ray. Install Kinner with its extra “ray”.") from None
            if not ray.is_initialized():
                stack.callback(ray.shutdown)
                _join(ray, address)
        yield ray


def _join(ray: Any, address: str) -> None:
    try:
        ray.init(address, include_dashboard=False, logging_level="ERROR", log_to_driver=False)
    except (ConnectionError, ValueError, ray.exceptions.RayError) as error:
        raise UserError(
            "Could not join the Ray cluster at {address}: {cause}",
            address=address,
            cause=str(error),
        ) from error
    logging.getLogger("ray.data").setLevel(logging.ERROR)


@contextmanager
def offline_head(home: Path) -> Iterator[None]:
    """An environment in which a new Ray cluster stays on loopback and reports nothing.

    Even with usage reporting off, Ray asks the cloud providers' metadata addresses where it runs,
    unless its home folder has a cluster file. So it gets the empty folder `home` for that.
    """
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    settings = {
        _HOME: str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this means loopback only
    }
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            os.environ.pop(name, None)
        os.environ.update(before)
