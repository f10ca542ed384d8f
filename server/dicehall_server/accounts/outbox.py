"""Sends mail in the background, so that no request waits for the mail server."""

import asyncio
import logging
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

import aiosmtplib

from dicehall_server.accounts.addresses import for_transport
from dicehall_server.accounts.letters import Letter
from dicehall_server.accounts.mail_server import MailServer
from dicehall_server.runtime.tasks import Tasks

log = logging.getLogger(__name__)

MOST_WAITING = 200
MOST_CONNECTIONS = 4
ATTEMPT_SECONDS = 30
PAUSES = (1, 10, 60)
"""Seconds before each further attempt."""


class Outbox:
    def __init__(self, server: MailServer, tasks: Tasks) -> None:
        self._server, self._tasks = server, tasks
        self._connections = asyncio.Semaphore(MOST_CONNECTIONS)
        self._waiting = 0

    def post(self, address: str, letter: Letter) -> None:
        if self._waiting >= MOST_WAITING:
            log.error("A mail was dropped: %d are already waiting for the mail server", MOST_WAITING)
            return
        self._waiting += 1
        self._tasks.spawn(self._deliver(address, letter))

    async def _deliver(self, address: str, letter: Letter) -> None:
        try:
            message = self._message(address, letter)
            for pause in (*PAUSES, None):
                try:
                    await self._send(message, for_transport(address))
                except (aiosmtplib.SMTPException, OSError, ValueError) as error:
                    reason, passing = _diagnosis(error)
                    if pause is None or not passing:
                        log.error("A mail could not be sent: %s", reason)
                        return
                    log.warning("A mail will be tried again in %g s: %s", pause, reason)
                    await asyncio.sleep(pause)
                else:
                    return
        finally:
            self._waiting -= 1

    def _message(self, address: str, letter: Letter) -> EmailMessage:
        message = EmailMessage()
        message["From"], message["To"] = self._server.sender, for_transport(address)
        message["Subject"] = letter.subject
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = make_msgid(domain=self._server.sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(letter.body, cte="quoted-printable")
        return message

    async def _send(self, message: EmailMessage, recipient: str) -> None:
        server = self._server
        async with self._connections, asyncio.timeout(ATTEMPT_SECONDS):
            await aiosmtplib.send(
                message,
                # Not left to be read back from the headers, which Python decodes.
                sender=server.sender.addr_spec,
                recipients=[recipient],
                **server.connection_options,
            )


def _diagnosis(error: Exception) -> tuple[str, bool]:
    """Words for the log, and whether the trouble may pass. A server's own words may quote the address."""
    if isinstance(error, aiosmtplib.SMTPRecipientsRefused):
        error = error.recipients[0]
    if isinstance(error, aiosmtplib.SMTPResponseException):
        return f"the mail server answered {error.code} ({type(error).__name__})", error.code < 500
    if isinstance(error, TimeoutError):
        return "the mail server did not answer in time", True
    if isinstance(error, OSError | aiosmtplib.SMTPException):
        return str(error), isinstance(error, OSError)
    return type(error).__name__, False
