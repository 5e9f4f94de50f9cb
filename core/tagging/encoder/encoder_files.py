"""Finding, fetching and identifying a pretrained encoder's files. No torch is needed here."""

import hashlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

import huggingface_hub as hub
import orjson
from tqdm import tqdm

from kinner.core.folders import data_folder
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Cancelled, Progress

T = TypeVar("T")
CHINESE = "google-bert/bert-base-chinese"
ENGLISH = "google-bert/bert-base-cased"
WEIGHTS = "model.safetensors"
SMALL_FILES = (
    *("config.json", "tokenizer.json", "tokenizer_config.json"),
    *("vocab.txt", "vocab.json", "merges.txt"),
)
PATIENCE_SECONDS = 8


@dataclass(frozen=True)
class EncoderFiles:
    name: str
    folder: Path

    @property
    def paths(self) -> list[Path]:
        return [path for name in (WEIGHTS, *SMALL_FILES) if (path := self.folder / name).exists()]

    @property
    def checksum(self) -> str:
        weights = self.folder / WEIGHTS
        return _checksum(weights, weights.stat().st_mtime_ns)


@lru_cache
def _checksum(path: Path, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def find(name: str) -> EncoderFiles | None:
    """The encoder, if it is on this machine. `name` is never a path: it may be a stranger's."""
    folder = _installed().get(name)
    if folder is None:
        try:
            weights = hub.try_to_load_from_cache(name, WEIGHTS, os.environ.get("HF_HUB_CACHE"))
        except ValueError:  # not a hub name
            return None
        folder = str(Path(weights).parent) if isinstance(weights, str) else None
    return EncoderFiles(name, Path(folder)) if folder and is_encoder(Path(folder)) else None


def is_encoder(folder: Path) -> bool:
    return (folder / WEIGHTS).is_file() and (folder / "config.json").is_file()


def install(folder: Path, name: str | None = None) -> str:
    """Let this machine use the encoder in `folder`, where it stays. Returns its name."""
    if not is_encoder(folder):
        raise UserError(
            "{folder} holds no encoder: it needs config.json, model.safetensors and the "
            "tokenizer's files.",
            folder=str(folder),
        )
    folder = folder.resolve()
    name = name or f"{folder.name} ({EncoderFiles('', folder).checksum[:8]})"
    _register().write_bytes(orjson.dumps(_installed() | {name: str(folder)}))
    return name


def find_exactly(name: str, checksum: str) -> EncoderFiles:
    """The very encoder that a model was trained on, under whichever name it is here."""
    for candidate in (name, *_installed()):
        if (files := find(candidate)) and files.checksum == checksum:
            return files
    raise UserError(
        "This model was trained on the encoder {name}, which is missing here or has other "
        "weights. Get it with `kinner encoder`, or retrain.",
        name=name,
    )


def download_size(name: str, mirror: str | None = None) -> int:
    """Bytes to download. Gives up within ten seconds."""
    endpoint = _endpoint(mirror)

    def ask() -> int:
        url = hub.hf_hub_url(name, WEIGHTS, endpoint=endpoint)
        return hub.get_hf_file_metadata(url, token=False, timeout=PATIENCE_SECONDS).size or 0

    try:
        return _in_time(ask)
    except Exception as error:  # the hub's client raises its own kinds and its transport's
        raise _unreachable(name, endpoint) from error


def download(name: str, mirror: str | None = None, progress: Progress = SILENT) -> EncoderFiles:
    size, endpoint = download_size(name, mirror), _endpoint(mirror)
    progress.update(0, Message("Downloading {name} ({size} MB)", name=name, size=size // 10**6))
    received = 0

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, count: float | None = 1) -> None:
            nonlocal received
            received += int(count or 0)
            progress.update(min(1, received / max(size, 1)))

    # The weights come last, because `find` takes them as the sign of a whole download.
    for file in (*SMALL_FILES, WEIGHTS):
        try:
            path = hub.hf_hub_download(
                name,
                file,
                cache_dir=os.environ.get("HF_HUB_CACHE"),
                endpoint=endpoint,
                token=False,
                tqdm_class=Reporter,
            )
        except Cancelled:
            raise
        except Exception as error:
            # Each kind of tokenizer has its own files.
            if file == WEIGHTS or not _is_absent(error):
                raise _unreachable(name, endpoint) from error
    return EncoderFiles(name, Path(path).parent)


def _is_absent(error: BaseException | None) -> bool:
    """A mirror's 404 lacks the hub's own header, and the client wraps it in another error."""
    if isinstance(error, hub.errors.HfHubHTTPError):
        return error.response.status_code == HTTPStatus.NOT_FOUND
    return error is not None and _is_absent(error.__cause__)


def _endpoint(mirror: str | None) -> str:
    return (mirror or os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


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


def _unreachable(name: str, endpoint: str) -> UserError:
    return UserError(
        "Could not get {name} from {endpoint}. Give a mirror's address (HF_ENDPOINT), or copy "
        "the encoder's folder from another machine and install it from there.",
        name=name,
        endpoint=endpoint,
    )


def _register() -> Path:
    return data_folder() / "encoders.json"


def _installed() -> dict[str, str]:
    return dict(orjson.loads(_register().read_bytes())) if _register().exists() else {}
