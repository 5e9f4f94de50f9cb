"""Downloads a pretrained encoder from the Hugging Face hub or a mirror of it."""

import hashlib
import os
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.request import getproxies

import huggingface_hub as hub
from filelock import FileLock
from huggingface_hub.file_download import http_get
from tqdm import tqdm

from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Cancelled, Progress
from kinner.core.tagging.encoder.encoder_files import (
    SMALL_FILES,
    WEIGHTS,
    EncoderFiles,
    has_tokenizer,
)

PATIENCE_SECONDS = 8
_CLIENT_SETTINGS = {
    "HF_HUB_DISABLE_XET": True,  # Xet transfers go to the hub's own servers, whatever the mirror
    "DOWNLOAD_CHUNK_SIZE": 1 << 16,  # a break loses the chunk under way, which is usually 10 MB
}


@dataclass(frozen=True)
class _Weights:
    """A repository's file of weights."""

    file: str
    size: int
    url: str
    etag: str  # on the hub, the file's SHA-256


def download_size(name: str, mirror: str | None = None) -> int:
    """Bytes to download. Gives up within ten seconds."""
    return remote_weights(name, mirror)[1]


def remote_weights(name: str, mirror: str | None = None) -> tuple[str, int]:
    """The name and size of the file of weights that `download` would fetch."""
    with _connected(name, mirror) as endpoint:
        weights = _in_time(lambda: _weights(name, endpoint))
    return weights.file, weights.size


def download(name: str, mirror: str | None = None, progress: Progress = SILENT) -> EncoderFiles:
    """Put the encoder into the hub's cache, where `encoder_files.find` looks.

    A download that broke off or was cancelled goes on from there, also from another mirror.
    """
    with _connected(name, mirror) as endpoint:
        weights = _in_time(lambda: _weights(name, endpoint))
        megabytes = weights.size // 10**6
        progress.update(0, Message("Downloading {name} ({size} MB)", name=name, size=megabytes))
        folder = None
        for file in SMALL_FILES:
            with _unless_absent():  # each kind of tokenizer has its own files
                path = hub.hf_hub_download(
                    name,
                    file,
                    cache_dir=os.environ.get("HF_HUB_CACHE"),
                    endpoint=endpoint,
                    token=False,
                    tqdm_class=_reporter(lambda _: progress.check()),
                )
                folder = Path(path).parent
        if not folder or not has_tokenizer(folder) or not (folder / "config.json").exists():
            raise _no_encoder(name, endpoint)
        # The weights come last, because `find` takes them as the sign of a whole download.
        with FileLock(folder.parents[1] / "weights.lock"):
            if not (folder / weights.file).exists():
                _fetch(weights, folder / weights.file, progress)
        return EncoderFiles(name, folder)


def _fetch(weights: _Weights, target: Path, progress: Progress) -> None:
    """Download by way of a partial file that outlives a break. The hub's client deletes its own."""
    partial = target.with_name(f"{target.name}.part")
    with partial.open("ab") as file:
        kept = file.tell()
        if kept > weights.size:
            kept = file.seek(file.truncate(0))
        report = _reporter(lambda count: progress.update((file.tell() + count) / weights.size))
        try:
            http_get(
                weights.url, file, resume_size=kept, expected_size=weights.size, tqdm_class=report
            )
        except Exception as error:
            if _is_ours(error) or not file.tell():
                raise
            raise UserError(
                "The download broke off at {done} of {size} MB. Start it again, from any mirror, "
                "and it goes on from there.",
                done=file.tell() // 10**6,
                size=weights.size // 10**6,
            ) from error
    if kept and not _is_sound(partial, weights):
        partial.unlink()
        _fetch(weights, target, progress)
    else:
        partial.replace(target)


def _is_sound(path: Path, weights: _Weights) -> bool:
    """What was kept may have been spoilt by a power cut, or come from another file."""
    if not re.fullmatch("[0-9a-f]{64}", weights.etag):
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == weights.etag


def _reporter(received: Callable[[float], None]) -> Any:
    """A progress bar's class for the hub's client, which passes on each count of bytes."""

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, count: float | None = 1) -> None:
            received(max(count or 0, 0))

    return Reporter


def _weights(name: str, endpoint: str) -> _Weights:
    for file in WEIGHTS:
        with _unless_absent():
            url = hub.hf_hub_url(name, file, endpoint=endpoint)
            found = hub.get_hf_file_metadata(
                url, token=False, timeout=PATIENCE_SECONDS, endpoint=endpoint
            )
            if found.size:
                return _Weights(file, found.size, url, found.etag or "")
    raise _no_encoder(name, endpoint)


@contextmanager
def _connected(name: str, mirror: str | None) -> Iterator[str]:
    """Sets the hub's client up, gives the address to ask, and words the client's errors."""
    endpoint = (mirror or os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    endpoint = endpoint if "://" in endpoint else f"https://{endpoint}"
    for variable, proxy in list(os.environ.items()):
        # GNOME's settings write a scheme that the client does not know.
        if variable.lower().endswith("_proxy") and proxy.startswith("socks://"):
            os.environ[variable] = proxy.replace("socks", "socks5", 1)
    before = {key: getattr(hub.constants, key) for key in _CLIENT_SETTINGS}
    vars(hub.constants).update(_CLIENT_SETTINGS)
    try:
        yield endpoint
    except hub.errors.HFValidationError as error:
        raise _no_encoder(name, endpoint) from error
    except Exception as error:  # the client raises its own kinds and its transport's
        if _is_ours(error):
            raise
        raise _unreachable(name, endpoint) from error
    finally:
        vars(hub.constants).update(before)


def _is_ours(error: Exception) -> bool:
    """Whether the cause lies on this machine, as a full disk does, and not in the network."""
    return isinstance(error, Cancelled | UserError) or bool(getattr(error, "errno", None))


@contextmanager
def _unless_absent() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not _is_absent(error):
            raise


def _is_absent(error: BaseException | None) -> bool:
    """A mirror's 404 lacks the hub's own header, and the client wraps it in another error."""
    if isinstance(error, hub.errors.HfHubHTTPError):
        # The hub answers 401 for a repository that does not exist, or needs an account.
        return error.response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED)
    return error is not None and _is_absent(error.__cause__)


def _in_time[T](ask: Callable[[], T]) -> T:
    """A socket's timeout covers neither the name look-up nor a host's further addresses."""
    answer: Future[T] = Future()

    def work() -> None:
        try:
            answer.set_result(ask())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return answer.result(PATIENCE_SECONDS)


def _no_encoder(name: str, endpoint: str) -> UserError:
    return UserError(
        "{endpoint} has no public encoder named {name}, with a tokenizer and with "
        "model.safetensors or pytorch_model.bin. Check the name.",
        name=name,
        endpoint=endpoint,
    )


def _unreachable(name: str, endpoint: str) -> UserError:
    proxies = getproxies()
    if proxy := proxies.get(endpoint.partition(":")[0]) or proxies.get("all"):
        return UserError(
            "Could not get {name} from {endpoint} through the proxy {proxy}. Check the proxy, or "
            "copy the encoder's folder from another machine and install it from there.",
            name=name,
            endpoint=endpoint,
            proxy=proxy.rpartition("@")[2],  # without a password
        )
    return UserError(
        "Could not get {name} from {endpoint}. Choose a mirror (on the command line, with "
        "HF_ENDPOINT), or copy the encoder's folder from another machine and install it from "
        "there.",
        name=name,
        endpoint=endpoint,
    )
