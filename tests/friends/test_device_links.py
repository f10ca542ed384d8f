import pytest

from tests.accounts.callers import Caller, at_once, refusal


@pytest.fixture
async def linking(people, site):
    [first] = await people("Ann")
    return first, Caller(site.b, site.a), first.ok("POST", "me/device-link")["code"]


def claim(second, code):
    claimed = second.ok("POST", "device-link/claim", {"code": code})
    second.token = claimed["token"]
    return {"code": code, "number": claimed["number"]}


def stage(device, code):
    return (
        device.call("POST", "device-link/progress", {"code": code, "token": device.token}).json().get("stage")
    )


async def test_a_second_device_is_signed_in_only_once_the_first_confirms(linking, people):
    (first, second, code), [stranger] = linking, await people("Cy")
    assert stage(first, code) == "offered"
    answer = claim(second, f"{code[:5]} {code[5:]}")
    assert (stage(first, code), stage(second, code), stage(stranger, code)) == ("claimed", "claimed", None)
    assert refusal(stranger.call("POST", "me/device-link/confirm", answer)) == (404, "not_found")
    assert second.call("GET", "me").status_code == 401
    for _ in range(2):
        first.ok("POST", "me/device-link/confirm", answer)
    assert stage(second, code) == "confirmed"
    assert second.me() == first.me() and first.me()["devices"] == 2


async def test_a_code_is_claimed_once(linking):
    _, second, code = linking
    answers = at_once([lambda: second.call("POST", "device-link/claim", {"code": code})] * 6)
    assert sorted(each.status_code for each in answers) == [200] + [404] * 5


@pytest.mark.parametrize("ending", ["wrong number", "cancel", "time"])
async def test_a_link_that_has_ended_cannot_be_confirmed(linking, site, ending):
    first, second, code = linking
    answer = claim(second, code)
    if ending == "wrong number":
        assert refusal(first.call("POST", "me/device-link/confirm", answer | {"number": "x"})) == (
            409,
            "wrong_number",
        )
    elif ending == "cancel":
        first.ok("POST", "me/device-link/cancel", {"code": code})
    else:
        site.clock.advance(301)
    assert refusal(first.call("POST", "me/device-link/confirm", answer)) == (404, "not_found")
    assert stage(second, code) is None and second.call("GET", "me").status_code == 401


async def test_wrong_codes_are_limited(linking):
    _, second, code = linking
    for _ in range(60):
        assert second.call("POST", "device-link/claim", {"code": "1"}).status_code == 404
    assert refusal(second.call("POST", "device-link/claim", {"code": code})) == (429, "rate_limited")
