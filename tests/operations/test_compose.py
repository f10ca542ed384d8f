"""The commands and variables of docker-compose.yml, run without containers, on an earlier release's Redis."""

import re
import shlex
import sys

import yaml

from tests.harness import FreshServer, PostgresServer
from tests.operations.manual import ROOT, shell
from tests.operations.redis_groups import Redis
from tests.server.stored.restoring import check_whole, restore

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def environment(service, **addresses):
    """With Compose's defaults, and loopback in place of its network."""
    found = {}
    for name, value in SERVICES[service]["environment"].items():
        while "${" in value:
            value = re.sub(r"\$\{\w+:-([^${}]*)\}", r"\1", value)
        for host, port in addresses.items():
            value = re.sub(rf"\b{host}:\d+", f"127.0.0.1:{port}", value)
        found[name] = value
    return found


class Container(FreshServer):
    """It has only its environment to go by."""

    def command(self):
        return [sys.executable, "-m", "dicehall_server", "serve"]


def test_servers_start_only_after_the_move_and_from_the_same_code():
    assert SERVICES["migrate"]["depends_on"].keys() == {"redis", "postgres"}
    for name in ("one", "two"):
        assert SERVICES[name]["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}
        # Or `up` would keep the old release's image for them, which refuses a Redis that has been moved.
        assert SERVICES[name]["pull_policy"] == SERVICES["migrate"]["pull_policy"] == "build"


async def test_an_existing_deployment_keeps_everything_at_every_up(tmp_path):
    with Redis(*SERVICES["redis"]["command"][1:]) as redis, PostgresServer() as postgres:
        _, expected = restore("redis-1", tmp_path, redis.url)
        made = environment("postgres")
        with postgres.client() as client:
            client.execute(f"CREATE DATABASE {made['POSTGRES_DB']} OWNER {made['POSTGRES_USER']}")
        await shell(
            shlex.join(SERVICES["postgres"]["healthcheck"]["test"][1:]), tmp_path, PGPORT=postgres.port
        )
        addresses = {"redis": redis.port, "postgres": postgres.port}

        def up():
            command = shlex.join(["dicehall", *SERVICES["migrate"]["command"]])
            return shell(command, tmp_path, **environment("migrate", **addresses))

        await up()
        env = environment("one", **addresses)
        assert env["PGPASSWORD"] == made["POSTGRES_PASSWORD"]
        server = Container(store=env["DICEHALL_STORE"], database=env["DICEHALL_DATABASE"])
        server.env = env | {"DICEHALL_PORT": str(server.port)}
        with server:
            await up()
            await check_whole(server, expected)
