"""What a device asks for: where its pushes go, about what, in which language, and when not."""

import re
from base64 import urlsafe_b64decode
from collections.abc import Iterable
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cryptography.hazmat.primitives.asymmetric import ec
from msgspec import Meta, Struct

from dicehall_engine import Refusal
from dicehall_server.notifications.kinds import Topic
from dicehall_server.runtime.clock import SECOND

BROWSERS_SERVICES = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

Hour = Annotated[int, Meta(ge=0, le=23)]
Key = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{20,90}={0,2}\Z")]

# Narrower than a URL, so that no HTTP client can read another host out of it than we do.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[\w.~%/?=&:+!$*,;-]*", re.ASCII)


class Keys(Struct, frozen=True):
    p256dh: Key
    auth: Key


class QuietHours(Struct, frozen=True):
    """From `start` o'clock until `end` o'clock in `zone`, such as Asia/Kolkata."""

    start: Hour
    end: Hour
    zone: Annotated[str, Meta(max_length=64)]

    def over_at(self, now: int) -> int:
        """`now`, if it is not quiet."""
        local = datetime.fromtimestamp(now / SECOND, ZoneInfo(self.zone))
        if (local.hour - self.start) % 24 >= (self.end - self.start) % 24:
            return now
        end = local.replace(hour=self.end, minute=0, second=0, microsecond=0)
        return int((end + timedelta(days=local.hour > self.end)).timestamp() * SECOND)


class Subscription(Struct, frozen=True):
    """`endpoint` and `keys` are the browser's own PushSubscription."""

    endpoint: Annotated[str, Meta(max_length=2000)]
    keys: Keys
    topics: frozenset[Topic]
    language: Annotated[str, Meta(pattern=r"\A[A-Za-z-]{2,16}\Z")] = "en"
    quiet: QuietHours | None = None


def known_service(endpoint: str, services: Iterable[str]) -> str | None:
    """The endpoint's origin, if it is one that the operator allows."""
    shape = _ENDPOINT.fullmatch(endpoint)
    return shape[1] if shape and any(fnmatchcase(shape[1], each) for each in services) else None


def check(subscription: Subscription, services: Iterable[str]) -> None:
    if not known_service(subscription.endpoint, services):
        raise Refusal(
            "unknown_push_service", "The `endpoint` is not at a push service that this server uses."
        )
    try:
        point, secret = (
            urlsafe_b64decode(f"{key}==") for key in (subscription.keys.p256dh, subscription.keys.auth)
        )
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise Refusal("bad_message", "The `keys` are not a P-256 public key and a secret of 16 bytes.")
    if subscription.quiet:
        try:
            ZoneInfo(subscription.quiet.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise Refusal(
                "bad_message", "The field `zone` is not a time zone, such as Asia/Kolkata."
            ) from None
