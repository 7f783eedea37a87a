"""One kept-alive connection to a server on loopback."""

import http.client
import json
import secrets
from collections.abc import Callable
from typing import Any

from benchmarks.cast import Login


def roll(character: str) -> dict[str, Any]:
    """As a browser sends it: with a nonce, so that the dice are committed ones and the seed is renewed."""
    return {"type": "check", "character": character, "skill": "agility", "nonce": secrets.token_hex(16)}


def headers_for(login: Login | None, path: str, *, posting: bool) -> dict[str, str]:
    headers = {"Content-Type": "application/json", "Idempotency-Key": secrets.token_hex(16)} if posting else {}
    if login:
        headers |= {"Authorization": f"Bearer {login.token}"} if path.startswith("/api/") else {"Cookie": login.cookie}
    return headers


class Client:
    def __init__(self, port: int) -> None:
        self._counting = False
        self._queries = 0
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def get(self, path: str, login: Login | None = None, *, expect: int = 200) -> bytes:
        return self._send("GET", path, login, None, expect)

    def post(self, path: str, login: Login, data: object) -> Any:
        return json.loads(self._send("POST", path, login, json.dumps(data).encode(), 201))

    def queries_of(self, request: Callable[[], object]) -> int:
        self._counting = True
        request()
        self._counting = False
        return self._queries

    def close(self) -> None:
        self._connection.close()

    def _send(self, method: str, path: str, login: Login | None, body: bytes | None, expect: int) -> bytes:
        headers = headers_for(login, path, posting=body is not None) | (
            {"Count-Queries": "1"} if self._counting else {}
        )
        self._connection.request(method, path, body, headers)
        reply = self._connection.getresponse()
        content = reply.read()
        if reply.status != expect:  # a refusal is quick, and must never pass for the work
            raise RuntimeError(f"{method} {path} gave {reply.status}: {content[:300]!r}")
        self._queries = int(reply.getheader("Queries", "0"))
        return content
