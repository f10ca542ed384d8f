"""A family's evening: six people in two homes, with two phones and a TV."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, axe_violations
from tests.browser.people import SPRINT, button, invite_link, play_out, ranks, sign_in, token_of
from tests.harness import Server

HERE, THERE = ["Asha", "Nani", "Kiran"], ["Ben", "Maya", "Omar"]


def person(visit, rival, server, name):
    account, phone = rival(server, name=name), visit(**PHONE)
    sign_in(phone, account)
    account.socket.close()
    return phone


def add_person(phone, name):
    button(phone, "Add someone on this device").click()
    phone.get_by_label("Their name").fill(name)
    phone.keyboard.press("Enter")
    expect(phone.get_by_label("Their name")).to_be_hidden()


def seat_row(phone, name):
    return phone.locator(".room-seats li").filter(has=phone.get_by_text(name, exact=True))


def winners(phone):
    return Counter(name for rank, name in ranks(phone) if rank == 1)


def hurry_to_the_end(devices):
    """Ludo for six takes hundreds of rolls, so the same two players make them from bare sockets."""
    while turn := devices[0].state["turn"]:
        seat = devices[0].state["seats"][turn["seat"]]
        next(
            each for each in devices if each.welcome["player"]["id"] == seat.get("owner", seat["id"])
        ).decide()
        for each in devices:
            each.wait(lambda state, turn=turn: not state["turn"] or state["turn"]["id"] > turn["id"])


def test_an_evening_from_the_first_invite_to_the_final_score(page_dir, visit, rival):
    with Server("--page", page_dir, "--bot-delay", 0, "--exempt-address", "127.0.0.1") as server:
        asha, ben = (person(visit, rival, server, names[0]) for names in (HERE, THERE))
        asha.goto(f"{server.url}/#/host/snakes?players=6&{SPRINT}")
        asha.get_by_role("radio", name="None").check()
        button(asha, "Create room").click()
        invite = invite_link(asha)
        for name in HERE[1:]:
            add_person(asha, name)
        button(asha, "Name this room").click()
        asha.get_by_label("Room name").fill("Sunday night")
        asha.keyboard.press("Enter")
        tv = visit(f"{server.url}/#/tv/{invite[-6:]}", viewport={"width": 1280, "height": 720})
        expect(tv.locator("h1")).to_contain_text("Sunday night")
        assert axe_violations(asha) == []

        # The other home is late, and takes over from the bots.
        button(asha, "Start with bots").click()
        expect(asha.locator(".table")).to_be_visible()
        ben.goto(invite)
        take_over = ben.get_by_role("button", name="Take over from")
        expect(take_over).to_have_count(3)
        assert axe_violations(ben) == []
        take_over.first.click()
        button(ben, "Menu").click()
        for name in THERE[1:]:
            add_person(ben, name)
        ben.keyboard.press("Escape")
        expect(tv.locator(".tv-score .name")).to_have_text(HERE + THERE)
        play_out([asha, ben], most=1)
        expect(asha.locator(".headline")).to_contain_text("Hand the phone to Nani")
        play_out([asha, ben])
        score = winners(asha)
        expect(asha.locator("dialog")).to_contain_text("Fair dice")

        # Back in the lobby: another game, and one home against the other.
        button(asha, "Next round").click()
        expect(seat_row(asha, "Maya")).to_contain_text("Seat kept")
        button(ben, "Join the next round").click()
        expect(seat_row(ben, "Maya")).to_contain_text("This device")
        button(asha, "Change game or rules").click()
        asha.get_by_role("radio", name="Ludo").check()
        asha.get_by_text("House rules").click()
        asha.get_by_role("group", name="Tokens each").get_by_role("radio", name="2").check()
        for rule in ("Start with one out", "Teams"):
            asha.get_by_role("checkbox", name=rule).first.check()
        asha.get_by_role("group", name="Players in a team").get_by_role("radio", name="3").check()
        assert axe_violations(asha) == []
        button(asha, "Save").click()
        seat_row(asha, "Nani").get_by_role("button", name="Change seat").click()
        assert axe_violations(asha) == []
        asha.locator("dialog").get_by_role("button", name="Maya").click()
        for team, names in enumerate((HERE, THERE), 1):
            for name in names:
                expect(seat_row(ben, name)).to_contain_text(f"Team {team}")
        assert axe_violations(ben) == []
        button(asha, "Start").click()
        expect(tv.locator("h1")).to_contain_text("Ludo")
        play_out([asha, ben], most=3)

        # A pause, across a restart.
        button(asha, "Menu").click()
        button(asha, "Pause the match").click()
        expect(ben.locator(".headline")).to_have_text("Paused")
        button(ben, "Leave the table").click()
        expect(ben.get_by_role("link", name="Your rooms")).to_contain_text("Sunday night")
        server.kill()
        server.start()
        ben.reload()
        ben.get_by_role("link", name="Paused, and kept for you").click()
        expect(ben.locator(".headline")).to_have_text("Paused")
        asha.locator("#act[aria-disabled=false]", has_text="Carry on").click()
        expect(ben.locator(".headline")).not_to_have_text("Paused")
        play_out([asha, ben], most=2)
        devices = [rival(server, token=token_of(phone)) for phone in (asha, ben)]
        # Nobody needs to see all those moves drawn three times.
        for screen in (asha, ben, tv):
            screen.goto(f"{server.url}/healthz")
        hurry_to_the_end(devices)
        asha.go_back()
        tv.go_back()
        assert set(winners(asha)) in (set(HERE), set(THERE))
        score += winners(asha)

        button(asha, "Next round").click()
        for name in HERE + THERE:
            for title in ("Tonight", "All time"):
                row = asha.get_by_role("table", name=title).get_by_role("row", name=name)
                expect(row.get_by_role("cell")).to_have_text([str(score[name]), "2"])
            expect(tv.locator(".tv-score li", has_text=name).locator(".tv-wins")).to_contain_text(
                str(score[name])
            )
