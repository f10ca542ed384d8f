"""What `dicehall serve` says when it starts: where to play, and how phones can join."""

import contextlib
import logging

import segno

from dicehall_server.runtime.network import is_everywhere, is_loopback, lan_url, url
from dicehall_server.settings import Settings
from dicehall_server.storage.live.address import is_url

log = logging.getLogger(__name__)

NO_DATABASE = "There is no database, so the features that need one are off. To turn them on, add --database"


def print_banner(settings: Settings) -> None:
    here = url("127.0.0.1" if is_everywhere(settings.host) else settings.host, settings.port)
    no_database = is_url(settings.store_address) and not settings.database
    if settings.log_format == "json":
        log.info("Dicehall is running at %s", here)
        if no_database:
            log.info(NO_DATABASE)
        return
    address = settings.store_address
    print(f"Dicehall is running at {here}")
    print(f"Matches are kept in {'Redis' if is_url(address) else address}")
    if settings.database:
        where = "PostgreSQL" if is_url(settings.database) else settings.database
        print(f"Accounts and results are kept in {where}")
    elif no_database:
        print(NO_DATABASE)
    if shared := settings.public_url or lan_url(settings):
        print(f"{'Players' if settings.public_url else 'Phones on the same Wi-Fi'} can open {shared}")
        with contextlib.suppress(UnicodeEncodeError):
            segno.make(shared, micro=False).terminal(compact=True, border=2)
    elif is_loopback(settings.host):
        print("Only this computer can connect. To let phones on your Wi-Fi join, add --host 0.0.0.0")
    else:
        print("No network address was found. If there is one, give it with --public-url")
    print("Press Ctrl+C to stop.", flush=True)
