"""A live store names the database that has its lasting data, so that no server starts without that data."""

from dicehall_server.runtime.failures import CannotOpen

_MOVING = "moving to "
_COMMAND = "`dicehall migrate --store STORE --database DATABASE`"


def moving_to(database: str) -> str:
    """What a store names while `dicehall migrate` is at work."""
    return _MOVING + database


def check_owner(where: str, owner: str | None, database: str | None) -> None:
    """`owner` is what the store names, and `database` is the id of the one that was given."""
    if owner is None or owner == database:
        return
    if owner.startswith(_MOVING) and database in (None, owner.removeprefix(_MOVING)):
        raise CannotOpen(f"{where} is half moved to a database. Run {_COMMAND} to its end.")
    given = "none was given" if database is None else "this is another one"
    raise CannotOpen(
        f"{where} keeps its accounts in a database, and {given}. "
        "Give the --database that it was served with, or that `dicehall migrate` moved them to."
    )


def unmigrated(where: str) -> CannotOpen:
    return CannotOpen(
        f"{where} holds accounts that the database lacks. Stop its servers, and move them with {_COMMAND}."
    )
