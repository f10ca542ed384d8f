"""`dicehall doctor`."""

import json
from collections.abc import Iterator
from functools import partial

import click
import msgspec

from dicehall_server import cleaning
from dicehall_server.accounts.mail_server import mail_server
from dicehall_server.cli.doctor.databases import DatabaseCheck
from dicehall_server.cli.doctor.findings import Check, Finding, failed, ok, skipped, within
from dicehall_server.cli.doctor.mail import check_mail
from dicehall_server.cli.doctor.outside import Outside
from dicehall_server.cli.doctor.redis_server import RedisCheck
from dicehall_server.cli.flags import flags
from dicehall_server.cli.terminal import echo, visible
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import default_store
from dicehall_server.storage.belonging import check_owner
from dicehall_server.storage.live.address import is_url
from dicehall_server.storage.opening import separate_database

WAITS = 6
"""All the checks of one service may take as long as this many single answers."""


@click.command("doctor")
@click.argument("url", required=False)
@flags("store", "database", "mail", "public_url")
@click.option(
    "--seconds",
    type=click.FloatRange(0.1, 600),
    default=10,
    show_default=True,
    metavar="N",
    help="Longest wait for an answer.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    url: str | None, store: str, database: str, mail: str, public_url: str, seconds: float, as_json: bool
) -> None:
    """Check a deployment, and say how to mend what is wrong. It changes nothing.

    URL, or else --public-url, is checked from outside, as players reach it. The store, the database and
    mail are checked if you give the server's own flags or variables. Exits with 1 if a check fails.
    """
    try:
        site = cleaning.web_address(url) if url else public_url
    except ValueError as error:
        raise click.BadParameter(f"{url!r} {error}.", param_hint="URL") from None
    findings = []
    for finding in _examine(
        site, store or ("" if url else default_store()), database, mail, public_url, seconds
    ):
        findings.append(finding)
        if not as_json:
            echo(visible(f"{finding.status.upper():8}{finding.check}: {finding.found}"))
            if finding.mend:
                echo(visible(f"{'':8}{finding.mend}"))
    failures = sum(each.status == "failed" for each in findings)
    summary = {"ok": not failures, "checks": msgspec.to_builtins(findings)}
    echo(json.dumps(summary) if as_json else f"{failures or 'None'} of {len(findings)} checks failed.")
    if failures:
        raise SystemExit(1)


def _examine(
    site: str, store: str, database: str, mail: str, public_url: str, seconds: float
) -> Iterator[Finding]:
    def run(name: str, check: Check) -> list[Finding]:
        return within(seconds * WAITS, name, check)

    if site:
        yield from run("site", Outside(site, seconds).check)
    else:
        yield skipped("site", "Give the URL that players use, to check the proxy.")
    redis = RedisCheck(store, seconds) if is_url(store) else None
    if store:
        yield from run("store", (redis or DatabaseCheck("store", store)).check)
    else:
        yield skipped("store", "Give the server's --store and --database, to check them.")
    lasting = DatabaseCheck("database", database) if separate_database(store, database) else None
    if lasting:
        yield from run("database", lasting.check)
    if redis and redis.reached and (lasting is None or lasting.reached):
        yield _pairing(redis.owner, (lasting.id or "a new one") if lasting else None)
    if mail:
        yield from run("mail", partial(check_mail, mail_server(mail, public_url), seconds))
    else:
        yield skipped("mail", "No --mail was given.")


def _pairing(owner: str | None, database: str | None) -> Finding:
    try:
        check_owner("Redis", owner, database)
    except CannotOpen as error:
        found, _, mend = str(error).partition(". ")
        return failed("pairing", f"{found}.", mend)
    return ok("pairing", "Redis names no database but the one that was given.")
