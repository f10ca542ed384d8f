"""Runs PostgreSQL, or the shipped nginx in front of some ports, until its input ends.

It prints its address when it is ready. PostgreSQL then answers each line of input with its database's bytes.
"""

import sys
from types import SimpleNamespace

from tests.faults.proxy import Nginx
from tests.harness import PostgresServer


def postgres() -> None:
    with PostgresServer() as server:
        url = server.new_database()
        print(url, flush=True)
        for _ in sys.stdin:
            with server.client(url.rpartition("/")[2]) as client:
                print(*client.execute("SELECT pg_database_size(current_database())").fetchone(), flush=True)


def nginx(*ports: str) -> None:
    with Nginx([SimpleNamespace(port=port) for port in ports]) as proxy:
        print(proxy.url, flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    postgres() if sys.argv[1] == "postgres" else nginx(*sys.argv[2:])
