"""Downloads a pretrained encoder from the Hugging Face hub or a mirror of it."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.request import getproxies

import huggingface_hub as hub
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


def download_size(name: str, mirror: str | None = None) -> int:
    """Bytes to download. Gives up within ten seconds."""
    return remote_weights(name, mirror)[1]


def remote_weights(name: str, mirror: str | None = None) -> tuple[str, int]:
    """The name and size of the file of weights that `download` would fetch."""
    with _connected(name, mirror) as endpoint:
        return _in_time(lambda: _weights(name, endpoint))


def download(name: str, mirror: str | None = None, progress: Progress = SILENT) -> EncoderFiles:
    """Put the encoder into the hub's cache, where `encoder_files.find` looks."""
    received = 0

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, count: float | None = 1) -> None:
            nonlocal received
            received += int(count or 0)
            progress.update(min(1, received / max(size, 1)))

    def fetch(file: str) -> Path:
        cache = os.environ.get("HF_HUB_CACHE")
        path = hub.hf_hub_download(
            name, file, cache_dir=cache, endpoint=endpoint, token=False, tqdm_class=Reporter
        )
        return Path(path).parent

    with _connected(name, mirror) as endpoint:
        weights, size = _in_time(lambda: _weights(name, endpoint))
        progress.update(0, Message("Downloading {name} ({size} MB)", name=name, size=size // 10**6))
        folder = None
        for file in SMALL_FILES:
            with _unless_absent():  # each kind of tokenizer has its own files
                folder = fetch(file)
        if not folder or not has_tokenizer(folder) or not (folder / "config.json").exists():
            raise _no_encoder(name, endpoint)
        # The weights come last, because `find` takes them as the sign of a whole download.
        return EncoderFiles(name, fetch(weights))


def _weights(name: str, endpoint: str) -> tuple[str, int]:
    """The name and size of the repository's file of weights."""
    for file in WEIGHTS:
        with _unless_absent():
            url = hub.hf_hub_url(name, file, endpoint=endpoint)
            found = hub.get_hf_file_metadata(
                url, token=False, timeout=PATIENCE_SECONDS, endpoint=endpoint
            )
            return file, found.size or 0
    raise _no_encoder(name, endpoint)


@contextmanager
def _connected(name: str, mirror: str | None) -> Iterator[str]:
    """Sets the hub's client up, gives the address to ask, and words the client's errors."""
    endpoint = (mirror or os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    for variable, proxy in list(os.environ.items()):
        # GNOME's settings write a scheme that the client does not know.
        if variable.lower().endswith("_proxy") and proxy.startswith("socks://"):
            os.environ[variable] = proxy.replace("socks", "socks5", 1)
    # Xet transfers go to the hub's own servers, whatever the mirror.
    before, hub.constants.HF_HUB_DISABLE_XET = hub.constants.HF_HUB_DISABLE_XET, True
    try:
        yield endpoint
    except Cancelled, UserError:
        raise
    except hub.errors.HFValidationError as error:
        raise _no_encoder(name, endpoint) from error
    except Exception as error:  # the client raises its own kinds and its transport's
        if isinstance(error, OSError) and error.errno:  # such as a full disk
            raise
        raise _unreachable(name, endpoint) from error
    finally:
        hub.constants.HF_HUB_DISABLE_XET = before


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
        "Could not get {name} from {endpoint}. Give a mirror's address (HF_ENDPOINT), or copy "
        "the encoder's folder from another machine and install it from there.",
        name=name,
        endpoint=endpoint,
    )
