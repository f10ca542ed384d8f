"""The names of Redis keys and channels, and the scripts that use them."""

from importlib.resources import files
from zlib import crc32

FORMAT, FORMAT_WITH_DATABASE = 1, 2
"""The keys are the same in both. The second keeps off a release that would look for accounts here."""
FORMAT_KEY = "dicehall:format"
OWNER = "dicehall:database"
EVERY_LOG = "dicehall:{*}:log:*"
PROCESSES = "dicehall:processes"
MIGRATION = "dicehall:migration"
"""UNFINISHED while `dicehall migrate` copies, then the fingerprint of what it copied."""
UNFINISHED = b"unfinished"

PARTITIONS = 32
"""Each is a hash tag, so that one script can write a log and its indexes on Cluster. Part of the format."""
PREFIXES = [f"dicehall:{{{number}}}:" for number in range(PARTITIONS)]


def partition(topic: str) -> str:
    """The prefix of all the keys for a match, or another topic."""
    return PREFIXES[crc32(topic.encode()) % PARTITIONS]


def log(match: str) -> str:
    return f"{partition(match)}log:{match}"


def notes(topic: str) -> str:
    return f"{partition(topic)}notes:{topic}"


def channel(topic: str, database: int) -> str:
    """Channels ignore the database number, so their names carry it."""
    return f"{partition(topic)}news{database}:{topic}"


def due(prefix: str) -> str:
    return f"{prefix}due"


def live(prefix: str, game: str) -> str:
    return f"{prefix}live:{game}"


def document(key: str) -> str:
    return f"dicehall:doc:{key}"


def script(name: str) -> str:
    return (files(__package__) / f"{name}.lua").read_text()
