"""Text as people and platforms really give it. Each kind of value is cleaned here, once, as it comes in.

A function that can refuse raises ValueError, with words that follow the name of the field or flag.
"""

import unicodedata
from datetime import datetime
from urllib.parse import urlsplit

import regex

LONGEST_NAME = 32
"""In characters as a reader counts them: grapheme clusters."""
MOST_NAME_POINTS = 10 * LONGEST_NAME
"""The longest emoji take ten code points."""

_UNSEEN = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800\U0001d159"
_INVISIBLE = regex.compile(rf"(?!\s)[{_UNSEEN}]")
_MARGINS = regex.compile(rf"\A[\s{_UNSEEN}]+|[\s{_UNSEEN}]+\Z")
_SEPARATOR = regex.compile(rf"[\s\p{{Dash}}\N{{ARABIC TATWEEL}}{_UNSEEN}]")
_QUOTES = ('""', "''", "“”", "‘’")

# Persian, the Indic scripts and emoji need joiners and selectors, and Scotland's flag is spelt in tags.
# Other invisible characters only serve to deceive.
_JOINERS = "\u200c\u200d"
_TAGGED_FLAG = r"\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
_INVISIBLE_IN_NAME = regex.compile(rf"({_TAGGED_FLAG}|[{_JOINERS}\p{{Variation_Selector}} ])|[{_UNSEEN}]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Co}\p{Extended_Pictographic}]")


def code(typed: str) -> str:
    """A room's code or a mailed one, in capitals and Latin digits, without spaces, dashes or hidden marks."""
    bare = _SEPARATOR.sub("", unicodedata.normalize("NFKC", typed)).upper()
    return "".join(str(unicodedata.decimal(each, each)) for each in bare)


def key(typed: str) -> str:
    """The secret from a link, without what a mail or a sentence wraps around it. Its case counts."""
    return "".join(_INVISIBLE.sub("", typed).split()).rstrip(".,;:!?)]>\"'")


def email(typed: str) -> str:
    # Its tables take a while to import, which a server without mail need not pay.
    from email_validator import EmailNotValidError, validate_email

    bare = setting(_INVISIBLE.sub("", typed)).replace("＠", "@")
    bare = bare.removeprefix("<").removesuffix(">").removeprefix("mailto:")
    try:
        # No DNS is asked, and `.test` domains pass, so that an operator can try mail on a closed network.
        address = validate_email(bare, check_deliverability=False, test_environment=True).normalized
    except EmailNotValidError as error:
        raise ValueError(f"is not an email address. {error}") from None
    if regex.search(r"=\?.*\?=", address):
        raise ValueError("is not an email address. Mail programs would read its =?…?= as another address.")
    return address


def one_line(typed: str) -> str:
    """On one line, without characters that hide text or turn it round."""
    return " ".join(_INVISIBLE_IN_NAME.sub(lambda found: found[1] or "", " ".join(typed.split())).split())


def moment(typed: str) -> int:
    """Milliseconds since the epoch. A time with no zone is this machine's."""
    try:
        return int(datetime.fromisoformat(typed).timestamp() * 1000)
    except (ValueError, OverflowError, OSError):
        raise ValueError("is not a time like 2030-01-31T18:00+05:30") from None


def name(typed: str) -> str:
    """One line of visible text, in any script; empty if nothing visible is left."""
    line = unicodedata.normalize("NFC", one_line(typed).strip(_JOINERS + " "))
    if not _VISIBLE.search(line):
        return ""
    if len(line) > MOST_NAME_POINTS:
        raise ValueError(f"takes at most {LONGEST_NAME} characters, in {MOST_NAME_POINTS} code points")
    characters = regex.findall(r"\X", line)
    if len(characters) > LONGEST_NAME:
        raise ValueError(f"takes at most {LONGEST_NAME} characters, not {len(characters)}")
    if max(map(len, characters)) > LONGEST_NAME:
        raise ValueError("has too many marks on one character")
    return line


def setting(typed: str) -> str:
    """A path or any other setting, without the spaces, marks and quotes that pasting leaves around it."""
    bare = _MARGINS.sub("", typed)
    quoted = len(bare) > 1 and bare[0] + bare[-1] in _QUOTES
    return _MARGINS.sub("", bare[1:-1]) if quoted else bare


def web_address(typed: str) -> str:
    """An http or https URL that links can be added to: no slash ends it."""
    bare = _INVISIBLE.sub("", setting(typed))
    try:
        parts = urlsplit(bare)
        sound = parts.scheme in ("http", "https") and ascii_host(parts.hostname or "") and parts.port != 0
    except ValueError:
        sound = False
    if not sound or regex.search(r"""[\s?#"<>\\]""", bare):
        raise ValueError("is not an address like https://games.example.org")
    login, at, site = parts.netloc.rpartition("@")
    return f"{parts.scheme}://{login}{at}{site.lower()}{parts.path.rstrip('/')}"


def ascii_host(host: str) -> str:
    """As browsers and mail servers spell it. Python's own codec is older, and turns ß into ss."""
    if host.isascii():
        return host
    import idna

    return idna.encode(host, uts46=True).decode()
