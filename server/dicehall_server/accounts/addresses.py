"""Email addresses: which are valid, and which are the same."""

from hashlib import sha256

from dicehall_engine import Refusal
from dicehall_server import cleaning


def clean_address(typed: str) -> str:
    try:
        return cleaning.email(typed)
    except ValueError as error:
        raise Refusal("bad_message", f"The field `email` {error}") from None


def address_key(address: str) -> str:
    """The same whatever the case. Keys show in a store's own logs, so this one is a hash."""
    return sha256(address.lower().encode()).hexdigest()[:32]


def mailbox_key(address: str) -> str:
    """What limits count by: bob+1@ and b.ob@ are often bob@, so they share his allowance."""
    local, _, domain = address.rpartition("@")
    return address_key(f"{local.partition('+')[0].replace('.', '')}@{domain}")


def for_transport(address: str) -> str:
    """With the domain in ASCII, which every mail server takes."""
    local, at, domain = address.rpartition("@")
    return local + at + cleaning.ascii_host(domain)
