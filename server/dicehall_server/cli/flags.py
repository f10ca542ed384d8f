"""Turns the fields of Settings into command-line options."""

import math
from collections.abc import Callable
from dataclasses import Field, fields
from ipaddress import ip_network
from typing import Any, TypeVar

import click

from dicehall_server import cleaning
from dicehall_server.accounts.mail_server import mail_server
from dicehall_server.cli.environment import PREFIX
from dicehall_server.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])

SHORTEST_CODE = 8


class _Setting(click.Option):
    _from_variable = False

    def consume_value(self, ctx: click.Context, opts: Any) -> tuple[Any, click.core.ParameterSource]:
        value, source = super().consume_value(ctx, opts)
        self._from_variable = source is click.core.ParameterSource.ENVIRONMENT
        return value, source

    def get_error_hint(self, ctx: click.Context | None) -> str:
        """An error blames the variable, if that is where the value came from."""
        return str(self.envvar) if self._from_variable else f"'{self.opts[0]}'"


def flags(*names: str) -> Callable[[F], F]:
    """Give a command these settings as options, or all of them if none is named."""

    def decorate(command: F) -> F:
        for each in reversed(fields(Settings)):
            if not names or each.name in names:
                command = _option(each)(command)
        return command

    return decorate


def _option(setting: Field[Any]) -> Callable[[F], F]:
    return click.option(
        "--" + setting.name.replace("_", "-"),
        cls=_Setting,
        envvar=PREFIX + setting.name.upper(),
        type=_kind(setting),
        default=setting.default,
        multiple=isinstance(setting.default, tuple),
        show_default=setting.default not in ("", ()),
        metavar={int: "N", float: "N"}.get(setting.type),  # type: ignore[arg-type]
        help=setting.metadata["meaning"] + (" Repeatable." if setting.default == () else ""),
        callback=_check,
        # The check on --mail reads it.
        is_eager=setting.name == "public_url",
    )


def _kind(setting: Field[Any]) -> click.ParamType[Any]:
    checks = setting.metadata
    if "choices" in checks:
        return click.Choice(checks["choices"], case_sensitive=False)
    if setting.type is int:
        return click.IntRange(checks.get("least"), checks.get("most"))
    if setting.type is float:
        return click.FloatRange(checks.get("least"), checks.get("most"))
    return click.STRING


def _check(context: click.Context, option: click.Parameter, value: Any) -> Any:
    if isinstance(value, float) and not (math.isfinite(value) and value < 1e8):
        raise click.BadParameter(f"{value} is out of range.")
    if isinstance(value, tuple):
        value = tuple(part for each in value for part in map(cleaning.setting, each.split(",")) if part)
    if option.name in ("trusted_proxy", "exempt_address"):
        return tuple(_network(each) for each in value)
    if option.name in ("allow_origin", "push_service"):
        return tuple(_web_address(each) for each in value)
    if option.name == "public_url" and value:
        return _web_address(value)
    if option.name == "contact" and "://" in value:
        return _link(value)
    if option.name == "invite_code" and any(len(cleaning.code(each)) < SHORTEST_CODE for each in value):
        raise click.BadParameter(f"a code needs at least {SHORTEST_CODE} letters or digits.")
    if option.name in ("push_contact", "contact", "announcement_until") and value:
        try:
            if option.name != "announcement_until":
                return cleaning.email(value)
            cleaning.moment(value)
        except ValueError as error:
            raise click.BadParameter(f"{value!r} {error}") from None
    if option.name == "mail" and value:
        try:
            mail_server(value, context.params.get("public_url", ""))
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return value


def _network(text: str) -> str:
    try:
        ip_network(text, strict=False)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not an IP address or a network like 10.0.0.0/8.") from None
    return text


def _web_address(text: str) -> str:
    try:
        return cleaning.web_address(text)
    except ValueError as error:
        raise click.BadParameter(f"{text!r} {error}.") from None


def _link(text: str) -> str:
    """It may have a query or a fragment, which a base address may not."""
    _web_address(text.partition("#")[0].partition("?")[0])
    return text
