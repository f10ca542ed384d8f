"""Everything an operator can set. Each field is a flag of `dicehall serve` and a `DICEHALL_` variable."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

T = TypeVar("T")


def setting(default: T, meaning: str, **checks: Any) -> T:
    """`checks` may hold `least`, `most` and `choices`."""
    return field(default=default, metadata={"meaning": meaning, **checks})


def switch(default: str, meaning: str) -> str:
    return setting(default, meaning, choices=("on", "off"))


def default_store() -> str:
    return str(platformdirs.user_data_path("dicehall", appauthor=False) / "dicehall.db")


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = setting("127.0.0.1", "Address to listen on; 0.0.0.0 lets other devices join.")
    port: int = setting(8000, "Port to listen on; 0 picks a free one.", least=0, most=65535)
    store: str = setting(
        "",
        "A SQLite file, or a redis://, rediss://, redis+sentinel:// or redis+cluster:// URL. "
        "By default, a file in your data folder.",
    )
    database: str = setting(
        "",
        "A SQLite file or a postgresql:// URL, for accounts, results and finished matches. "
        "The embedded store has its own; with Redis and none, some features are off.",
    )
    public_url: str = setting("", "The address that players use: the base of invite and mail links.")
    mail: str = setting(
        "", "An smtp:// or smtps:// URL, which turns recovery by email on. It needs --public-url."
    )
    push_service: tuple[str, ...] = setting(
        (), "An origin that pushes may go to, in place of the browsers' own services; * is any text."
    )
    push_contact: str = setting("", "An email address at which push services can reach you.")
    workers: int = setting(1, "Server processes; more than one needs Redis.", least=1, most=256)
    page: str = setting("", "A folder with a built page, in place of the one that ships.")
    sockets: str = setting(
        "native", "Serve WebSockets directly, or through the ASGI route.", choices=("native", "asgi")
    )
    steer: str = setting(
        "off",
        "Have pages name their table in their socket's URL, for a proxy to hash.",
        choices=("off", "on"),
    )
    log_format: str = setting("text", "How log lines are written.", choices=("text", "json"))
    log_level: str = setting(
        "info", "The least that is logged.", choices=("debug", "info", "warning", "error")
    )

    site_name: str = setting("", "The site's name, in place of Dicehall.")
    contact: str = setting("", "An email address or a web address at which players can reach you.")
    privacy_page: str = setting("", "A Markdown file with your privacy notice.")
    rules_page: str = setting("", "A Markdown file with your rules of conduct.")
    announcement: str = setting("", "A line that every visitor is shown.")
    announcement_until: str = setting("", "When the announcement ends, such as 2030-01-31T18:00+05:30.")
    maintenance: str = switch("off", "Start no new match, and let those in play end.")
    invite_only: str = switch("off", "Make accounts only with an invitation, and show strangers no players.")
    invite_code: tuple[str, ...] = setting((), "An invitation's code that never runs out.")
    public_matches: str = switch("on", "Whether strangers can be matched in queues.")
    live_list: str = switch("on", "Whether public matches in play are listed.")
    tournament: tuple[str, ...] = setting(
        (),
        "A public tournament that recurs, such as game=ludo&players=4&days=fri&at=18:00&zone=Asia/Kolkata.",
    )

    turn_seconds: float = setting(15, "Time for each decision; 0 for no timer.", least=0, most=86_400)
    bot_delay: float = setting(0.8, "Seconds before a bot or auto-play acts.", least=0, most=3600)
    hold_seconds: float = setting(120, "Longest wait for everyone before a room's first timer.", least=0)
    rematch_seconds: float = setting(30, "How long a rematch waits for the others.", least=0)
    fill_seconds: float = setting(15, "Wait after which a player joins another's table of bots.", least=0)
    lobby_seconds: float = setting(1800, "A waiting room with nobody connected closes after this.", least=0.1)
    idle_seconds: float = setting(86_400, "A match without a move closes after this.", least=0.1)
    keep_paused_days: float = setting(30, "A paused match closes after this.", least=0.00001)
    keep_room_days: float = setting(90, "How long a private room that nobody uses is kept.", least=0.00001)
    keep_match_days: float = setting(30, "How long a finished match is kept.", least=0.00001)
    keep_guest_days: float = setting(180, "How long a guest who stays away is kept.", least=0.00001)
    keep_linked_days: float = setting(1095, "The same for an account with an email address.", least=0.00001)
    mail_code_seconds: float = setting(900, "How long a mailed code or link works.", least=0.1, most=86_400)

    deny_names: str = setting("", "A file of words, one a line, that strangers are not shown in a name.")
    allow_names: str = setting("", "A file of words, one a line, that the name filter lets pass.")

    trusted_proxy: tuple[str, ...] = setting((), "An address or network whose X-Forwarded-For is believed.")
    allow_origin: tuple[str, ...] = setting((), "Another site whose pages may open sockets.")
    exempt_address: tuple[str, ...] = setting((), "An address or network that no limit refuses (load tests).")

    max_message_bytes: int = setting(4096, "Largest WebSocket message.", least=512, most=65_535)
    max_message_depth: int = setting(8, "Deepest nesting in a message.", least=4, most=64)
    max_messages: int = setting(50, "Messages a second from a socket; a burst may be four times it.", least=1)
    max_outbox_bytes: int = setting(131_072, "Unsent bytes at which a socket is dropped.", least=4096)
    max_body_bytes: int = setting(16_384, "Largest HTTP request body.", least=512)
    max_header_bytes: int = setting(32_768, "Largest HTTP request line and headers.", least=1024)
    max_sockets: int = setting(50_000, "Sockets in one process.", least=1)
    max_rooms: int = setting(25_000, "Rooms in one process at which no new match is made.", least=1)
    max_unobserved: int = setting(
        32,
        "Matches that one process plays on with nobody connected. More wait for a player, or close.",
        least=0,
    )
    max_watchers: int = setting(10_000, "Watchers of one match in one process.", least=0)
    max_address_sockets: int = setting(2000, "Sockets from one address.", least=1)
    max_address_connections: int = setting(2000, "HTTP connections from one address.", least=1)
    max_address_guests: int = setting(3000, "New guests an hour from one address.", least=1)
    max_address_rooms: int = setting(3000, "New rooms and bot tables an hour from one address.", least=1)
    max_address_wrong_codes: int = setting(100, "Wrong room codes a minute from one address.", least=1)
    max_address_requests: int = setting(60_000, "API requests a minute from one address.", least=1)
    max_address_mails: int = setting(60, "Mails asked for in an hour from one address.", least=1)
    max_address_mail_codes: int = setting(120, "Mailed codes tried in an hour from one address.", least=1)
    max_address_reports: int = setting(20, "Problem reports an hour from one address.", least=1)
    request_seconds: float = setting(
        20, "Time to send a whole request, or to read on in an answer.", least=0.1
    )
    hello_seconds: float = setting(10, "Time that a new socket has to say hello.", least=0.1)
    ping_seconds: float = setting(15, "Silence before a ping, and again before a drop.", least=0.1)

    @property
    def store_address(self) -> str:
        return self.store or default_store()

    @property
    def page_folder(self) -> Path:
        return Path(self.page).expanduser() if self.page else Path(__file__).parent / "page"
