"""From a player's report to a suspension that ends play on another process, and back."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner
from playwright.sync_api import expect

from dicehall_server.cli import main
from tests.browser.chromium import axe_violations
from tests.browser.people import button, heading, link, sign_in
from tests.harness import Server

NOTE = '<img src=x onerror="document.title=1"> kept stalling'


def test_a_report_leads_to_a_suspension_on_another_process_and_back(
    page_dir, visit, rival, redis_server, postgres_server
):
    shared = {"store": redis_server.new_database(), "database": postgres_server.new_database()}
    flags = "--page", page_dir, "--turn-seconds", 0
    with Server(*flags, **shared) as a, Server(*flags, **shared) as b:

        def person(server, name):
            page = visit(server.url)
            sign_in(page, account := rival(server, name=name))
            page.reload()
            return page, account.welcome["player"]

        (victim, _), (rude, account), (staff, _) = (
            person(a, "Priya"),
            person(b, "sh1t happens"),
            person(a, "Morgan"),
        )
        stand_in = account["public_name"]
        rude.goto(f"{b.url}/#/play/snakes")
        expect(rude.get_by_text(f"they see you as {stand_in}")).to_be_visible()
        for page, server in ((victim, a), (rude, b)):
            page.goto(f"{server.url}/#/queue/snakes?players=2")
        expect(victim.locator(".seats")).to_contain_text(stand_in)

        button(victim, "Menu").click()
        button(victim, "Mute, block or report").click()
        button(victim, f"Block {stand_in}").click()
        expect(button(victim, f"Unblock {stand_in}")).to_be_visible()
        button(victim, f"Report {stand_in}").click()
        victim.get_by_label("Wasting time").check()
        victim.get_by_label("Anything to add").fill(NOTE)
        assert axe_violations(victim) == []
        button(victim, "Send report").click()
        expect(victim.get_by_text("Staff have your report").first).to_be_visible()

        fetched = []
        staff.on("request", lambda request: fetched.append(request.url))
        staff.goto(f"{a.url}/#/console")
        expect(heading(staff, "This is for staff")).to_be_visible()
        assert any("/Door-" in url for url in fetched) and not any("/Sections-" in url for url in fetched)
        grant = ["admin", "grant", "--json", "--database", a.database, "--public-url", a.url]
        with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop.
            staff.goto(json.loads(thread.submit(CliRunner().invoke, main, grant).result().stdout)["link"])
        button(staff, "Join the staff").click()
        expect(staff.locator(".console-figures")).to_contain_text("Servers2")
        assert any("/Sections-" in url for url in fetched)
        assert axe_violations(staff) == []

        link(staff, "Reports 1").click()
        expect(staff.locator("blockquote")).to_have_text(NOTE)
        assert axe_violations(staff) == []
        button(staff, "Suspend").click()
        staff.get_by_label("Reason").fill("<b>Stalling</b>")
        staff.get_by_role("dialog").get_by_role("button", name="Suspend").click()
        expect(heading(rude, "Your account is suspended")).to_be_visible()
        expect(rude.locator("blockquote")).to_have_text("<b>Stalling</b>")
        expect(victim.locator(".seats .portrait.gone")).to_have_count(1)
        expect(staff.get_by_text("There are no reports.")).to_be_visible()
        rude.reload()
        expect(heading(rude, "Your account is suspended")).to_be_visible()
        assert axe_violations(rude) == []

        link(staff, "Players").click()
        expect(link(staff, "Morgan")).to_be_visible()
        staff.get_by_label("Name or id").fill("SH1T")
        staff.keyboard.press("Enter")
        expect(staff.locator(".console-rows > li")).to_have_count(1)
        link(staff, "sh1t happens").click()
        expect(staff.get_by_text("<b>Stalling</b>")).to_have_count(2)
        assert axe_violations(staff) == []
        button(staff, "Lift the suspension").click()
        expect(heading(rude, "You can play online")).to_be_visible()
        rude.goto(f"{b.url}/#/queue/ludo?players=2")
        expect(rude.locator(".queue [role=status]")).to_have_text(re.compile("1"))
        link(staff, "Log").click()
        expect(staff.locator(".console-rows strong")).to_have_text(
            ["Suspension lifted", "Suspended", "Joined the staff", "Staff link made"]
        )
