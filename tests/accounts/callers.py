"""Callers of the HTTP API, each from a network of its own, so that one test's limits spare the next."""

import itertools
import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import httpx
from websockets.sync.client import connect

PUBLIC_URL = "https://games.example.org/hall"
BEHIND_PROXY = ("--trusted-proxy", "127.0.0.1")
SPRINT = {"board": "custom", "jumps": [[n, 93 + n] for n in range(1, 7)], "overshoot": "win"}
"""A board that the first roll almost finishes."""

http = httpx.Client(trust_env=False, timeout=30, limits=httpx.Limits(max_keepalive_connections=0))
_networks = itertools.count(1)


def new_address():
    return f"player.{secrets.token_hex(4)}@example.org"


def at_once(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def refusal(response):
    return response.status_code, response.json()["code"]


class Caller:
    """With several servers, each request goes to the next."""

    def __init__(self, *servers, token=None):
        self.servers, self.token = servers, token
        self._turns = itertools.cycle(servers)
        self.network = "10.0.{}.{}".format(*divmod(next(_networks), 256))

    @classmethod
    def guest(cls, *servers):
        with connect(servers[0].ws_url, proxy=None) as socket:
            socket.send(json.dumps({"type": "hello", "protocol": 1}))
            return cls(*servers, token=json.loads(socket.recv(30))["token"])

    def call(self, method, path, body=None, **headers):
        headers["X-Forwarded-For"] = self.network
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        return http.request(method, f"{next(self._turns).url}/api/{path}", json=body, headers=headers)

    def ok(self, method, path, body=None):
        response = self.call(method, path, body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def me(self):
        return {field: value for field, value in self.ok("GET", "me").items() if field != "now"}

    def link(self, mailroom, address=None):
        address = address or new_address()
        self.ok("POST", "me/email", {"email": address})
        self.ok("POST", "me/email/confirm", {"code": mailroom.next(address).code})
        return address

    def recover(self, mailroom, address):
        self.ok("POST", "recovery", {"email": address})
        self.token = self.ok("POST", "recovery/confirm", {"key": mailroom.next(address).key})["token"]
        return self
