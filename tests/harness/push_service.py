"""A push service on loopback. It checks each signature, and decrypts as a browser would (RFC 8291)."""

import json
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Inbox:
    """One browser's subscription. `status` and `headers` are the answer; clear `open` to stall it."""

    def __init__(self, endpoint):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(self._public), "auth": _text(self._secret)}
        self.subscription = {"endpoint": endpoint, "keys": keys}
        self.pushes, self.status, self.headers = [], 201, {}
        self.open = threading.Event()
        self.open.set()

    def take(self, headers, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = HKDF(SHA256(), 32, self._secret, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: %s\0" % headers["Content-Encoding"].encode())
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0")
        padded = AESGCM(key.derive(secret)).decrypt(nonce.derive(secret), sealed, None)
        message = json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))
        self.pushes.append(
            message | _signed(headers) | {"ttl": int(headers["TTL"]), "topic": headers["Topic"]}
        )


def _signed(headers):
    parts = dict(
        each.strip().split("=") for each in headers["Authorization"].removeprefix("vapid ").split(",")
    )
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
    _point(_bytes(parts["k"])).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    return {"key": parts["k"], "claims": json.loads(_bytes(signed.partition(".")[2]))}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox = self.server.inboxes[self.path]
        status = inbox.status
        inbox.take(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        inbox.open.wait(30)
        self.send_response(status)
        for header in inbox.headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.inboxes = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        for inbox in self.inboxes.values():
            inbox.open.set()
        self.shutdown()
        self.server_close()

    def inbox(self):
        path = f"/push/{secrets.token_urlsafe()}"
        self.inboxes[path] = Inbox(self.url + path)
        return self.inboxes[path]
