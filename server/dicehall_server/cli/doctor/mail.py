"""The mail server, as far as it can be tried without sending a mail."""

import asyncio
from collections.abc import Iterator

import aiosmtplib

from dicehall_server.accounts.mail_server import MailServer
from dicehall_server.cli.doctor.findings import Finding, failed, ok


def check_mail(server: MailServer, seconds: float) -> Iterator[Finding]:
    where = f"The mail server at {server.host}:{server.port}"
    try:
        asyncio.run(_begin_a_mail(server, seconds))
    except aiosmtplib.SMTPAuthenticationError:
        yield failed(
            "mail", f"{where} refuses the login.", "Correct --mail's user and password, percent-encoded."
        )
    except aiosmtplib.SMTPSenderRefused as error:
        found = f"{where} refuses mail from {server.sender.addr_spec}: {error.code} {error.message[:200]}"
        yield failed("mail", found, "Give --mail a login, and a `?from=` address that it may send from.")
    except (aiosmtplib.SMTPException, OSError) as error:
        mend = (
            "Check --mail's host and port. Port 465 takes smtps://, and 587 smtp://. "
            "`?ca=FILE` names your own authority, and `?starttls=off` suits a relay without TLS."
        )
        yield failed("mail", f"{where} cannot be used: {str(error)[:200]}", mend)
    else:
        yield ok("mail", f"{where} takes mail from {server.sender.addr_spec}. None was sent.")


async def _begin_a_mail(server: MailServer, seconds: float) -> None:
    async with aiosmtplib.SMTP(timeout=seconds, **server.connection_options) as smtp:
        await smtp.mail(server.sender.addr_spec)
        await smtp.rset()
