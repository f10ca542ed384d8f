"""The announcement, maintenance and invitations."""

from collections.abc import Callable
from typing import Any, TypeVar

import click
import msgspec

from dicehall_engine import Refusal
from dicehall_server.cli.admin import subcommand
from dicehall_server.cli.flags import flags
from dicehall_server.cli.terminal import moment, quoted
from dicehall_server.moderation.audit import COMMAND_LINE
from dicehall_server.moderation.office import Office
from dicehall_server.site.invitations import Invitations, InvitationWish, NewSiteInvitation, SiteInvitations
from dicehall_server.site.notices import Kind, NoticeWish, PostedNotices, SiteNotice, StaffNotices

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class InvitationLink(NewSiteInvitation):
    link: str


def _notice(notice: SiteNotice | None) -> str:
    if notice is None:
        return "none"
    until = moment(notice.ends) if notice.ends else "it is ended"
    return f"from {moment(notice.starts)} until {until}  {quoted(notice.text)}"


def _notices(posted: PostedNotices) -> list[str]:
    return [f"Announcement: {_notice(posted.announcement)}", f"Maintenance: {_notice(posted.maintenance)}"]


def _link(made: InvitationLink) -> list[str]:
    return [
        f"{made.code} lets in up to {made.places}, until {moment(made.expires)}. It is shown only now.",
        made.link,
    ]


def _invitations(found: SiteInvitations) -> list[str]:
    return [
        f"{each.id}  {each.used} of {each.places} used  until {moment(each.expires)}  {quoted(each.label)}"
        for each in found.invitations
    ] or ["No invitation is open. `dicehall admin invite` makes one."]


def _timing(command: F) -> F:
    start = click.option("--in-minutes", type=float, metavar="N", help="Start later.")
    length = click.option("--for-minutes", type=float, metavar="N", help="End by itself.")
    return start(length(command))


@subcommand("announce", _notices)
@click.argument("text", required=False)
@click.option("--end", is_flag=True, help="Take the announcement down.")
@_timing
async def announce(office: Office, end: bool, **wish: object) -> PostedNotices:
    """Show every visitor a line of TEXT, in place of the last one."""
    return await _change(office, "announcement", not end, wish)


@subcommand("maintenance", _notices)
@click.argument("mode", type=click.Choice(["on", "off"]))
@click.argument("text", required=False)
@_timing
async def maintenance(office: Office, mode: str, **wish: object) -> PostedNotices:
    """Start no new matches, and let those in play end. Players are shown TEXT."""
    return await _change(office, "maintenance", mode == "on", wish)


@subcommand("notices", _notices)
async def notices(office: Office) -> PostedNotices:
    """Show the announcement and the maintenance that staff have set."""
    return await StaffNotices(office.database, office.audit, office.clock).posted()


@subcommand("invite", _link)
@click.argument("label", required=False)
@click.option(
    "--places", type=int, metavar="N", help=f"Accounts that it makes.  [default: {InvitationWish().places}]"
)
@click.option(
    "--days", type=float, metavar="N", help=f"How long it works.  [default: {InvitationWish().days}]"
)
@flags("public_url", "port")
async def invite(office: Office, public_url: str, port: int, **wish: object) -> InvitationLink:
    """Make an invitation to a site that runs with --invite-only on."""
    made = await _invitations_of(office).make(COMMAND_LINE, _read(wish, InvitationWish))
    site = public_url or f"http://127.0.0.1:{port}"
    return InvitationLink(**msgspec.structs.asdict(made), link=f"{site}/#/invitation/{made.code}")


@subcommand("invitations", _invitations)
async def invitations(office: Office) -> SiteInvitations:
    """List the invitations that have not expired."""
    return await _invitations_of(office).listed()


@subcommand("withdraw", _invitations)
@click.argument("invitation")
async def withdraw(office: Office, invitation: str) -> SiteInvitations:
    """End an invitation, by its id. Those who came in with it stay."""
    return await _invitations_of(office).withdraw(COMMAND_LINE, invitation)


async def _change(office: Office, kind: Kind, on: bool, wish: dict[str, object]) -> PostedNotices:
    board = StaffNotices(office.database, office.audit, office.clock)
    if on:
        return await board.post(COMMAND_LINE, kind, _read(wish, NoticeWish))
    return await board.take_down(COMMAND_LINE, kind)


def _invitations_of(office: Office) -> Invitations:
    return Invitations(office.database, office.audit, office.clock)


def _read(given: dict[str, object], shape: type[T]) -> T:
    """With the same limits as the console's route."""
    try:
        return msgspec.convert({name: value for name, value in given.items() if value is not None}, shape)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"{error}.") from None
