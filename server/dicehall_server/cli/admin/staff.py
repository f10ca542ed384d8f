"""Choosing the staff, which only the command line can do."""

import click
from msgspec import Struct

from dicehall_server.cli.admin import subcommand
from dicehall_server.cli.flags import flags
from dicehall_server.cli.terminal import moment, quoted
from dicehall_server.moderation.office import Office
from dicehall_server.moderation.staff import Member


class Link(Struct):
    link: str
    expires: int


class Members(Struct):
    staff: list[Member]


def _link(made: Link) -> list[str]:
    how = "Open this in the browser of the account that is to be staff."
    return [f"{how} It works once, until {moment(made.expires)}.", made.link]


def _members(found: Members) -> list[str]:
    lines = [f"{each.id}  {quoted(each.name)}  since {moment(each.since)}" for each in found.staff]
    return lines or ["Nobody is staff. `dicehall admin grant` makes a link."]


@subcommand("grant", _link)
@click.argument("player", required=False)
@flags("public_url", "port")
async def grant(office: Office, player: str | None, public_url: str, port: int) -> Link:
    """Make a one-time link that makes an account staff. With PLAYER, it works only for that account."""
    invitation = await office.staff.invite(player)
    site = public_url or f"http://127.0.0.1:{port}"
    return Link(f"{site}/#/console/join?key={invitation.key}", invitation.expires)


@subcommand("revoke", _members)
@click.argument("player")
async def revoke(office: Office, player: str) -> Members:
    """Take a player off the staff, and end the unused links that they could use."""
    await office.staff.revoke(player)
    return Members(await office.staff.members())


@subcommand("staff", _members)
async def staff(office: Office) -> Members:
    """List the staff."""
    return Members(await office.staff.members())
