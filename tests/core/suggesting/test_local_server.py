"""Text goes to the loopback address that the user gave, and nowhere else."""

import socket

import pytest

from kinner.core.messages import UserError
from kinner.core.suggesting.local_server import BadReply, LocalServer

ASKING = {"messages": [{"role": "user", "content": "去北京"}]}


@pytest.mark.parametrize(
    "address",
    [
        "http://example.invalid/v1",
        "http://192.0.2.1:8080",
        "http://[2001:db8::1]",
        "http://[::ffff:192.0.2.1]",
        "http://0.0.0.0:8080",
        "http://localhost.example.invalid",
        "http://127.0.0.1.example.invalid",
        "http://127.0.0.1@example.invalid",
        "http://example.invalid\\@127.0.0.1",
        "http://example.invalid#@127.0.0.1",
        "http://2130706433",
        "http://127.0.0.1:port",
        "http://[::1",
        "file://localhost/v1",
        "",
    ],
)
def test_any_other_address_is_refused_without_a_socket(address, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    monkeypatch.delattr(socket, "getaddrinfo")
    with pytest.raises(UserError, match="not an address on this machine"):
        LocalServer.at(address)


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        (" LOCALHOST:1234 ", (("127.0.0.1", "::1"), 1234, "/v1")),
        ("http://[::1]:8080/v1/", (("::1",), 8080, "/v1")),
        ("http://127.0.0.1:80/api/v0/chat/completions", (("127.0.0.1",), 80, "/api/v0")),
    ],
)
def test_addresses_are_taken_as_people_paste_them(address, parts):
    server = LocalServer.at(address)
    assert (server.hosts, server.port, server.path) == parts


def test_a_proxy_in_the_environment_is_not_used(chat_server, dead_address, monkeypatch):
    for name in ("http_proxy", "all_proxy", "no_proxy"):
        for spelling in (name, name.upper()):
            monkeypatch.setenv(spelling, "" if name == "no_proxy" else dead_address)
    assert "entities" in LocalServer.at(chat_server.address).complete("small", ASKING)


@pytest.mark.parametrize("status", [302, 307, 308])
def test_a_redirect_is_not_followed(chat_server, status):
    chat_server.answer = lambda _: (status, "", f"{chat_server.address}/elsewhere")
    with pytest.raises(UserError, match="redirects"):
        LocalServer.at(chat_server.address).complete("small", ASKING)
    assert len(chat_server.requests) == 1


def test_a_model_that_the_server_relays_to_a_cloud_gets_no_text(chat_server):
    chat_server.models = ["big:120b-cloud", "small", "other:cloud"]
    server = LocalServer.at(chat_server.address)
    assert server.models() == ["small"]
    with pytest.raises(UserError, match="runs in a cloud"):
        server.complete("big:120b-cloud", ASKING)
    assert not chat_server.requests


@pytest.mark.parametrize(
    ("reply", "cause", "one_request"),
    [
        ((200, "<html>"), "OpenAI style", True),
        ((200, '{"choices": 3}'), "OpenAI style", True),
        ((400, '{"error": "exceeds the context"}'), "400.*exceeds the context", True),
        ((401, "no key"), "401: no key", False),
    ],
)
def test_a_failure_names_its_cause(chat_server, reply, cause, one_request):
    chat_server.answer = lambda _: reply
    with pytest.raises(UserError, match=cause) as caught:
        LocalServer.at(chat_server.address).complete("small", ASKING)
    assert isinstance(caught.value, BadReply) == one_request


def test_a_server_that_is_not_running_is_named(dead_address):
    with pytest.raises(UserError, match="does not answer"):
        LocalServer.at(dead_address).models()
