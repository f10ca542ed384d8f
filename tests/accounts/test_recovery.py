"""Linking an address and recovering with it, through a real SMTP server."""

from functools import partial

import pytest

from dicehall_engine import Refusal
from dicehall_server.accounts.challenges import Challenges
from tests.accounts.callers import PUBLIC_URL, Caller, at_once, http, new_address, refusal

WRONG = (409, "wrong_code")


@pytest.fixture
def stranger(servers):
    return Caller(*servers)


def mailed(caller, mailroom, address):
    caller.ok("POST", "recovery", {"email": address})
    return mailroom.next(address)


def other_than(code):
    return f"{(int(code) + 1) % 10**8:08}"


def test_a_code_brings_everything_back_once(guest, stranger, mailroom):
    guest.ok("POST", "me/check-in")
    guest.ok("POST", "me/purchases", {"item": "die-ruby"})
    address = guest.link(mailroom)
    before = guest.me()
    mail = mailed(stranger, mailroom, address)
    answer = {"email": address, "code": f"{mail.code[:4]} {mail.code[4:]}"}
    stranger.token = stranger.ok("POST", "recovery/confirm", answer)["token"]
    assert stranger.token != guest.token
    assert stranger.me() == guest.me() == before | {"devices": 2}
    assert refusal(stranger.call("POST", "recovery/confirm", answer)) == WRONG
    assert refusal(stranger.call("POST", "recovery/confirm", {"key": mail.key})) == WRONG
    for secret in (mail.code, mail.key, stranger.token, guest.token):
        assert all(secret not in server.output for server in guest.servers)


def test_a_scanner_that_fetches_the_link_gains_nothing_and_spends_nothing(guest, stranger, mailroom):
    address = guest.link(mailroom)
    mail = mailed(stranger, mailroom, address)
    assert mail.link.startswith(f"{PUBLIC_URL}/#/recover?key=")
    base, before = guest.servers[0].url, guest.me()
    link = mail.link.replace(PUBLIC_URL, base)
    for url in (link, link.replace("#", "%23"), f"{base}/api/recovery/confirm?key={mail.key}"):
        for method in ("HEAD", "GET"):
            fetched = http.request(method, url)
            assert before["id"] not in fetched.text
            assert "set-cookie" not in fetched.headers
    assert guest.me() == before
    assert stranger.ok("POST", "recovery/confirm", {"key": mail.key})["me"]["id"] == before["id"]


def test_of_racing_uses_of_a_link_one_wins(guest, stranger, mailroom):
    mail = mailed(stranger, mailroom, guest.link(mailroom))
    answers = at_once([partial(stranger.call, "POST", "recovery/confirm", {"key": mail.key})] * 10)
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 9
    assert guest.me()["devices"] == 2


def test_links_never_come_from_the_host_header(guest, mailroom):
    address = new_address()
    headers = {"Host": "elsewhere.example", "X-Forwarded-Host": "elsewhere.example"}
    assert guest.call("POST", "me/email", {"email": address}, **headers).status_code == 202
    assert mailroom.next(address).link.startswith(f"{PUBLIC_URL}/#/confirm-email?key=")


def test_an_address_matches_whatever_its_case_and_spaces(guest, stranger, mailroom):
    address = guest.link(mailroom, new_address().capitalize())
    stranger.ok("POST", "recovery", {"email": f"  {address.upper()}\n"})
    answer = {"email": f" {address.lower()} ", "code": mailroom.next(address).code}
    assert stranger.ok("POST", "recovery/confirm", answer)["me"]["email"] == address


def test_an_address_counts_only_once_confirmed_and_its_link_signs_nobody_in(guest, stranger, mailroom):
    address = new_address()
    guest.ok("POST", "me/email", {"email": address})
    mail = mailroom.next(address)
    assert guest.me()["email"] is None
    assert refusal(stranger.call("POST", "recovery/confirm", {"key": mail.key})) == WRONG
    assert refusal(stranger.call("POST", "recovery/confirm", {"email": address, "code": mail.code})) == WRONG
    answer = stranger.ok("POST", "me/email/confirm", {"key": mail.key})
    assert answer == {"name": guest.me()["name"], "email": address}
    assert (guest.me()["email"], guest.me()["devices"]) == (address, 1)


def test_replies_are_the_same_for_known_and_unknown_addresses(guest, mailroom):
    def replies(address):
        caller = Caller.guest(*guest.servers)
        calls = [("me/email", {"email": address}), ("me/email/confirm", {"code": "00000000"})]
        calls += [("recovery", {"email": address})] * 5
        calls += [("recovery/confirm", {"email": address, "code": "00000000"})] * 6
        return [
            (answer.status_code, answer.text) for answer in (caller.call("POST", *each) for each in calls)
        ]

    known, unknown = guest.link(mailroom), new_address()
    guest.ok("POST", "recovery", {"email": unknown})
    told = replies(known)
    assert told == replies(unknown)
    assert {status for status, _ in told} == {202, 409, 429}
    assert "confirm-email" in mailroom.next(unknown).link
    assert len([mail for mail in mailroom.mails if mail.to == unknown]) == 1


def test_linking_cannot_take_another_accounts_address(guest, mailroom):
    late, address = Caller.guest(*guest.servers), new_address()
    late.ok("POST", "me/email", {"email": address})
    code = mailroom.next(address).code
    guest.link(mailroom, address)
    assert refusal(late.call("POST", "me/email/confirm", {"code": code})) == (409, "email_in_use")
    late.ok("POST", "me/email", {"email": address})
    advice = mailroom.next(address)
    assert (advice.code, advice.link) == (None, f"{PUBLIC_URL}/#/recover")
    assert late.me()["email"] is None
    assert late.recover(mailroom, address).me()["id"] == guest.me()["id"]


def test_of_accounts_that_confirm_one_address_at_once_only_one_gets_it(servers, mailroom):
    address, rivals, confirms = new_address(), [Caller.guest(*servers) for _ in range(4)], []
    for rival in rivals:
        rival.ok("POST", "me/email", {"email": address})
        confirms.append(partial(rival.call, "POST", "me/email/confirm", {"key": mailroom.next(address).key}))
    assert sorted(answer.status_code for answer in at_once(confirms)) == [200, 409, 409, 409]
    (winner,) = [rival.me()["id"] for rival in rivals if rival.me()["email"]]
    assert Caller(*servers).recover(mailroom, address).me()["id"] == winner


@pytest.mark.parametrize("how", ["changed", "unlinked"])
def test_a_former_address_recovers_nothing(guest, stranger, mailroom, how):
    mail = mailed(stranger, mailroom, guest.link(mailroom))
    if how == "changed":
        assert guest.link(mailroom) == guest.me()["email"]
    else:
        assert guest.ok("DELETE", "me/email")["email"] is None
    assert refusal(stranger.call("POST", "recovery/confirm", {"key": mail.key})) == WRONG
    told = mailroom.next(mail.to)
    assert "replaced or unlinked" in told.body and not told.key and "@" not in told.body
    Caller.guest(*guest.servers).link(mailroom, mail.to)


def test_a_signed_out_device_cannot_finish_linking(guest, stranger, mailroom):
    own, other = guest.link(mailroom), new_address()
    stranger.recover(mailroom, own).ok("POST", "me/email", {"email": other})
    guest.ok("POST", "me/sign-out-others")
    assert refusal(stranger.call("POST", "me/email/confirm", {"key": mailroom.next(other).key})) == WRONG
    assert guest.me()["email"] == own


def test_the_first_code_still_works_after_asking_again(guest, stranger, mailroom):
    address = guest.link(mailroom)
    first, second = mailed(stranger, mailroom, address), mailed(stranger, mailroom, address)
    stranger.ok("POST", "recovery/confirm", {"email": address, "code": first.code})
    assert refusal(stranger.call("POST", "recovery/confirm", {"key": second.key})) == WRONG


@pytest.mark.parametrize(("guesses", "status"), [(4, 200), (5, 409)])
def test_five_wrong_codes_spoil_the_code_but_not_the_link(guest, stranger, mailroom, guesses, status):
    address = guest.link(mailroom)
    mail = mailed(stranger, mailroom, address)
    guess = {"email": address, "code": other_than(mail.code)}
    at_once([partial(Caller(*guest.servers).call, "POST", "recovery/confirm", guess)] * guesses)
    assert stranger.call("POST", "recovery/confirm", guess | {"code": mail.code}).status_code == status
    assert stranger.call("POST", "recovery/confirm", {"key": mail.key}).is_success == (status == 409)


def test_limits_hold_across_processes(servers, stranger):
    def statuses(calls):
        return sorted(answer.status_code for answer in at_once(calls))

    mailbox = {"email": new_address()}
    crowd = [Caller(servers[n % len(servers)]) for n in range(8)]
    assert (
        statuses([partial(each.call, "POST", "recovery", mailbox) for each in crowd]) == [202] * 5 + [429] * 3
    )
    asks = [partial(stranger.call, "POST", "recovery", {"email": new_address()}) for _ in range(10)]
    assert statuses(asks) == [202] * 8 + [429] * 2
    guess = partial(stranger.call, "POST", "recovery/confirm", {"email": new_address(), "code": "12345678"})
    assert statuses([guess] * 27) == [409] * 25 + [429] * 2
    assert "Try again in" in guess().json()["message"]


def test_bad_input_names_its_field(guest):
    for path, body, field in [
        ("recovery", {}, "email"),
        ("recovery", {"email": "asha"}, "email"),
        ("me/email", {"email": "asha@example.org\r\nBcc: ben@example.org"}, "email"),
        ("me/email", {"email": "asha@example.org, ben@example.org"}, "email"),
        ("me/email", {"email": "a" * 400 + "@example.org"}, "email"),
        ("me/email/confirm", {"code": "123"}, "code"),
        ("recovery/confirm", {"email": "asha@example.org"}, "code"),
        ("recovery/confirm", {"code": "12345678"}, "email"),
        ("recovery/confirm", {"key": "abc.def"}, "key"),
    ]:
        response = guest.call("POST", path, body)
        assert refusal(response) == (400, "bad_message"), body
        assert field in response.json()["message"], body


def test_mail_comes_in_the_players_language_and_their_digits_are_understood(guest, mailroom):
    address = new_address()
    guest.ok("POST", "me/email", {"email": address, "language": "ar"})
    mail = mailroom.next(address)
    assert mail.message["Subject"] == "أكّد عنوانك في Dicehall"
    guest.ok(
        "POST", "me/email/confirm", {"code": mail.code.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))}
    )
    assert guest.me()["email"] == address


async def test_a_code_and_its_link_expire(store, clock):
    challenges = Challenges(store, "recovery", 900_000)
    secret = await challenges.issue("a" * 32)
    clock.advance(900)
    for answer in (secret.code, secret.key):
        with pytest.raises(Refusal, match="expired"):
            await challenges.answer("a" * 32, answer)
    clock.advance(-900)
    assert await challenges.answer("a" * 32, secret.code)


@pytest.mark.parametrize("sign_out", [False, True])
def test_a_recovery_ends_the_token_that_it_replaces_if_asked(guest, mailroom, sign_out):
    address, old = guest.link(mailroom), Caller(*guest.servers, token=guest.token)
    guest.ok("POST", "recovery", {"email": address})
    recovered = guest.ok(
        "POST", "recovery/confirm", {"key": mailroom.next(address).key, "sign_out": sign_out}
    )
    assert (old.call("GET", "me").status_code, recovered["me"]["devices"]) == (
        (401, 1) if sign_out else (200, 2)
    )
