"""The command line, run in this process."""

import asyncio

from click.testing import CliRunner

from dicehall_server.cli import main


async def dicehall(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)))


async def refusal(*arguments):
    result = await dicehall(*arguments)
    assert result.exit_code == 1 and result.output.startswith("Error: "), result.output
    assert result.output.count("\n") == 1
    return result.output
