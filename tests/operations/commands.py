"""The command line, run in this process."""

import asyncio

import pytest
from click.testing import CliRunner

from dicehall_server import Settings
from dicehall_server.accounts.conversion import LastingData
from dicehall_server.cli import main
from dicehall_server.runtime.clock import Clock
from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.storage.opening import open_storage


async def dicehall(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)))


async def refusal(*arguments):
    result = await dicehall(*arguments)
    assert result.exit_code == 1 and result.output.startswith("Error: "), result.output
    assert result.output.count("\n") == 1
    return result.output


async def start_refusal(store, database=None):
    """Why a server does not start."""
    settings = Settings(store=str(store), database=str(database or ""))
    with pytest.raises(CannotOpen) as caught:
        async with open_storage(settings, Clock(), LastingData()):
            pass
    return str(caught.value)
