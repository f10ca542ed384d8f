"""HTTP requests that outlast the servers which they are sent to."""

import asyncio
import contextlib

import httpx


def web_client(url):
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.AsyncClient(base_url=url, trust_env=False, timeout=10, limits=limits)


async def insist(web, client, method, path, body=None):
    """Asks as this client, until a server that can answer does."""
    headers = {"Authorization": f"Bearer {client.token}"}
    while True:
        with contextlib.suppress(httpx.TransportError):
            answer = await web.request(method, path, json=body, headers=headers)
            if answer.status_code < 500:
                return answer
        await asyncio.sleep(0.2)
