"""A school's site: the way in, its pages, and staff who announce, pause and invite."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.chromium import axe_violations
from tests.browser.people import button
from tests.harness import Server


def test_a_teacher_runs_an_invite_only_site(page_dir, visit, tmp_path):
    (privacy := tmp_path / "privacy.md").write_text("# What we keep\n\n- Your name\n- <b>Your matches</b>")
    flags = ["--page", page_dir, "--site-name", "Hill School", "--privacy-page", privacy]
    flags += [
        "--invite-only",
        "on",
        "--invite-code",
        "hill-2030",
        "--public-matches",
        "off",
        "--live-list",
        "off",
    ]
    with Server(*flags, "--contact", "it@hill.example") as server:
        teacher = visit(server.url)
        teacher.get_by_label("Invitation code").fill("hill-2029")
        button(teacher, "Come in").click()
        expect(teacher.get_by_role("alert")).to_contain_text("not known here")
        expect(teacher).to_have_title("Hill School")
        expect(teacher.get_by_role("link", name="See all")).to_have_count(0)
        assert axe_violations(teacher) == []
        teacher.get_by_label("Invitation code").fill("hill 2030")
        with teacher.expect_navigation():
            button(teacher, "Come in").click()
        teacher.get_by_role("link", name="Privacy").click()
        expect(teacher.get_by_role("article")).to_contain_text("<b>Your matches</b>")

        grant = ["admin", "grant", "--json", "--store", server.store, "--port", str(server.port)]
        printed = subprocess.check_output([sys.executable, "-m", "dicehall_server", *grant])
        key = json.loads(printed)["link"].partition("?key=")[2]
        teacher.evaluate(JOIN_STAFF, key)
        teacher.goto(f"{server.url}/#/console/site")
        teacher.reload()
        button(teacher, "New invitation").click()
        teacher.get_by_label("Who it is for").fill("Year 9")
        teacher.get_by_label("Who it is for").press("Enter")
        code = teacher.get_by_text(re.compile(r"^\w{4}-\w{4}-\w{4}$")).inner_text()

        pupil = visit(f"{server.url}/#/invitation/{code}")
        with pupil.expect_websocket() as opened:
            button(pupil, "Come in").click()
        assert opened.value
        pupil.goto(f"{server.url}/#/host/snakes")
        expect(button(pupil, "Create room")).to_be_enabled()
        for action, text in (("Announce", "Finals at <noon>"), ("Start maintenance", "Back at six.")):
            button(teacher, action).click()
            teacher.get_by_label("What players are told").fill(text)
            teacher.get_by_label("What players are told").press("Enter")
            expect(pupil.locator(".banners")).to_contain_text(text)
        assert axe_violations(teacher) == []
        button(pupil, "Create room").click()
        expect(pupil.get_by_text("No new match can start during maintenance").first).to_be_visible()
        button(pupil, "Hide this announcement").click()
        button(teacher.get_by_role("region", name="Maintenance"), "End now").click()
        expect(pupil.locator(".site-notice")).to_have_count(0)


JOIN_STAFF = r"""async (key) => {
  const [token] = /[0-9a-f]{16}\.[\w-]{43}/.exec(Object.values(localStorage).join());
  const headers = {Authorization: `Bearer ${token}`};
  await fetch("api/me/staff", {method: "POST", headers, body: JSON.stringify({key})});
}"""
