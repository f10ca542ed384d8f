"""The `dicehall` command. Each module in `commands` is one subcommand, loaded when it is asked for."""

import importlib
import os
import pkgutil

import click

from dicehall_server.cli import commands
from dicehall_server.cli.environment import clean_argument, clean_environment
from dicehall_server.version import VERSION


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [clean_argument(each) for each in args])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        # Our matrices are small: threads for them would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        found: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return found


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="dicehall")
def main() -> None:
    """Snakes and Ladders and Ludo, online and offline."""
    for warning in clean_environment():
        click.echo(f"Warning: {warning}", err=True)
