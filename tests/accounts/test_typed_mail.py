"""Addresses, codes and keys as they are pasted, and mail that goes only where it was asked to."""

import asyncio
import re

import pytest

from dicehall_server.accounts.challenges import read_key
from dicehall_server.accounts.letters import Letter
from dicehall_server.accounts.mail_server import mail_server
from dicehall_server.accounts.outbox import Outbox
from dicehall_server.runtime.tasks import Tasks
from tests.accounts.callers import new_address, refusal


def test_an_address_a_code_and_a_key_may_come_with_invisible_marks(guest, mailroom):
    address = new_address()
    guest.ok("POST", "me/email", {"email": f"\u200f<{address}>\u202c "})
    guest.ok("POST", "me/email/confirm", {"code": f"\u2066{mailroom.next(address).code}\u200e"})
    guest.ok("POST", "recovery", {"email": address.replace("@", "\u200e＠")})
    key = mailroom.next(address).key
    assert re.fullmatch("[0-9a-f.]+", key)
    assert guest.ok("POST", "recovery/confirm", {"key": f"{key}\u200f)."})["me"]["email"] == address


@pytest.mark.parametrize("last", "-_")
def test_a_key_from_the_first_release_is_still_read(last):
    key = f"{'a' * 16}.{'Z' * 31}{last}"
    assert read_key(key) == ("a" * 16, key)


def test_no_other_spelling_of_a_mailbox_escapes_its_limit(guest):
    local, domain = new_address().split("@")

    def ask(local):
        return guest.call("POST", "recovery", {"email": f"{local}@{domain}"})

    assert refusal(ask(f"=?utf-8?q?{local}?=")) == (400, "bad_message")
    assert [ask(f"{local}+{number}").status_code for number in range(6)] == [202] * 5 + [429]


@pytest.mark.parametrize(
    ("public_url", "sender"),
    [
        ("https://straße.test", "dicehall@xn--strae-oqa.test"),
        ("http://192.168.1.20:8000", "dicehall@[192.168.1.20]"),
        ("http://[::1]:8000", "dicehall@[IPv6:::1]"),
    ],
)
async def test_the_usual_sender_is_one_that_mail_servers_take(mailroom, public_url, sender):
    tasks, address = Tasks(), new_address()
    Outbox(mail_server(mailroom.url, public_url), tasks).post(address, Letter("Hello", public_url))
    mail = await asyncio.to_thread(mailroom.next, address)
    await tasks.stop()
    assert mail.sender == sender
