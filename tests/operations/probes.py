"""What an operator asks a server over HTTP."""

import asyncio
import json
import urllib.error
import urllib.request

from prometheus_client.parser import text_string_to_metric_families

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


async def get(server, path):
    """The status and the body."""

    def fetch():
        try:
            with _direct.open(server.url + path, timeout=30) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read().decode()

    return await asyncio.to_thread(fetch)


def ask_as(token, server, path):
    request = urllib.request.Request(f"{server.url}/api/{path}", headers={"Authorization": f"Bearer {token}"})
    with _direct.open(request, timeout=30) as response:
        return json.load(response)


async def ready(server):
    return (await get(server, "/readyz"))[0] == 200


async def unready(server):
    return (await get(server, "/readyz"))[0] == 503


async def scrape(server):
    """The samples that have no labels."""
    families = text_string_to_metric_families((await get(server, "/metrics"))[1])
    return {each.name: each.value for family in families for each in family.samples if not each.labels}
