"""A client for an OpenAI-style server on this machine, and on no other.

It speaks through `http.client`, which knows no proxies and follows no redirects, and it looks up
no name. So nothing in the environment, the hosts file or a reply can send the text elsewhere.
"""

import re
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any
from urllib.parse import quote, urlsplit

import msgspec

from kinner.core.messages import UserError

LISTING_SECONDS = 10
ANSWER_SECONDS = 600  # a large model may have to be loaded first, and may run on a CPU
_MOST_BYTES = 4 << 20
_QUOTED = 300  # characters of a server's complaint
_CLOUD_MODEL = re.compile(r"[:-]cloud$", re.IGNORECASE)  # Ollama relays these to its own servers
# What servers answer when one request is too long for the model, or the model's output is broken
_ONE_REQUEST = (400, 413, 422, 500)


class BadReply(UserError):
    """The server works, but its reply to this one request is of no use."""


class _Listed(msgspec.Struct):
    id: str


class _Listing(msgspec.Struct):
    data: list[_Listed] | None


class _Said(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Said


class _Completion(msgspec.Struct):
    choices: list[_Choice]


@dataclass(frozen=True)
class LocalServer:
    """Make one with `at`."""

    address: str
    hosts: tuple[str, ...]
    port: int
    path: str

    @classmethod
    def at(cls, address: str) -> LocalServer:
        """Refuses any but a loopback address, and contacts nothing."""
        address = address.strip()
        try:
            parts = urlsplit(address if "//" in address else f"http://{address}")
            host, port = parts.hostname or "", parts.port or 80
            hosts = ("127.0.0.1", "::1") if host == "localhost" else (host,)
            plain = parts.scheme == "http" and "@" not in parts.netloc and "%" not in host
            local = plain and ip_address(hosts[0]).is_loopback
        except ValueError:
            local = False
        if not local:
            raise UserError(
                "“{address}” is not an address on this machine, so your text is not sent there. "
                "It must begin with http://localhost, http://127.0.0.1 or http://[::1].",
                address=address,
            )
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return cls(address, hosts, port, quote(path, safe="/%"))

    def models(self) -> list[str]:
        """The names of the models that it runs on this machine."""
        listing = self._ask("/models", None, _Listing, LISTING_SECONDS)
        if names := [it.id for it in listing.data or () if not _CLOUD_MODEL.search(it.id)]:
            return names
        raise UserError(
            "The server at {address} has no model on this machine. Load one there first.",
            address=self.address,
        )

    def complete(self, model: str, request: dict[str, Any]) -> str:
        """What `model` answers to a chat request."""
        if _CLOUD_MODEL.search(model):
            raise UserError(
                "{name} runs in a cloud, so your text is not sent to it. Choose a model that runs "
                "on this machine.",
                name=model,
            )
        body = msgspec.json.encode({"model": model, **request})
        choices = self._ask("/chat/completions", body, _Completion, ANSWER_SECONDS).choices
        return (choices[0].message.content or "") if choices else ""

    def _ask[T](self, route: str, body: bytes | None, kind: type[T], seconds: float) -> T:
        try:
            with closing(self._connected(seconds)) as connection:
                method, headers = "POST" if body else "GET", {"Content-Type": "application/json"}
                connection.request(method, self.path + route, body, headers)
                with connection.getresponse() as response:
                    status, content = response.status, response.read(_MOST_BYTES)
        except OSError, HTTPException:
            raise UserError(
                "The server at {address} does not answer. Start it, or check the address.",
                address=self.address,
            ) from None
        if status != HTTPStatus.OK:
            raise self._refusal(status, content)
        try:
            return msgspec.json.decode(content, type=kind)
        except msgspec.DecodeError, UnicodeError, RecursionError:
            raise BadReply(
                "The server at {address} does not reply in the OpenAI style. Such an address "
                "usually ends in /v1.",
                address=self.address,
            ) from None

    def _connected(self, seconds: float) -> HTTPConnection:
        """A server for `localhost` may listen on IPv4 or on IPv6 alone."""
        for host in self.hosts:
            connection = HTTPConnection(host, self.port, timeout=seconds)
            try:
                connection.connect()
            except OSError:
                continue
            return connection
        raise ConnectionError

    def _refusal(self, status: int, content: bytes) -> UserError:
        if status // 100 == 3:
            return UserError(
                "The server at {address} redirects to another address, which is never followed. "
                "Give the model server's own address.",
                address=self.address,
            )
        said = " ".join(content.decode(errors="replace").split())[:_QUOTED]
        error = UserError(
            "The server at {address} replied with the error {status}: {said}",
            address=self.address,
            status=status,
            said=said,
        )
        if status in _ONE_REQUEST:
            return BadReply(error.message.template, **error.message.values)
        return error
