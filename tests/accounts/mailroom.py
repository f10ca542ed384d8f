"""A real SMTP server on loopback, and the mails that it has taken."""

import asyncio
import email
import email.policy
import re
import ssl
import threading

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.harness import free_port

PATIENCE = 30


class Mail:
    def __init__(self, session, envelope, encrypted):
        self.message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.sender, (self.to,) = envelope.mail_from, envelope.rcpt_tos
        self.encrypted, self.logged_in = encrypted, bool(session.authenticated)
        self.body = self.message.get_content()
        self.link = re.search(r"https?://\S+", self.body)[0]
        self.key = self.link.partition("?key=")[2]
        self.code = next(iter(re.findall(r"^ +(\d+)\s*$", self.body, re.M)), None)


class Mailroom:
    """`security` is None, "starttls" or "tls", with a certificate from the trustme `authority`."""

    def __init__(self, security=None, authority=None, login=None):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self.refusals = []
        """Replies for the next recipients, in place of acceptance."""
        self.stalled = False
        self.waiting = 0
        self._unread = []
        self._news = threading.Condition()
        options = {}
        if security:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert("127.0.0.1").configure_cert(context)
            options["ssl_context" if security == "tls" else "tls_context"] = context
        if login:
            # aiosmtpd counts only STARTTLS as TLS.
            options["auth_require_tls"] = security == "starttls"
            options["authenticator"] = lambda server, session, envelope, mechanism, given: AuthResult(
                success=(given.login.decode(), given.password.decode()) == login, handled=False
            )
        self._controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=PATIENCE, server_hostname="mail.test", **options
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    def next(self, to):
        """Waits for a mail to this address that has not been read yet."""
        with self._news:
            mail = self._news.wait_for(lambda: next((m for m in self._unread if m.to == to), None), PATIENCE)
            assert mail, f"No mail came for {to}"
            self._unread.remove(mail)
        return mail

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.waiting += 1
        while self.stalled:
            await asyncio.sleep(0.02)
        self.waiting -= 1
        if self.refusals:
            return f"{self.refusals.pop(0)} <{address}> is not welcome"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = Mail(session, envelope, server.transport.get_extra_info("ssl_object") is not None)
        with self._news:
            self.mails.append(mail)
            self._unread.append(mail)
            self._news.notify_all()
        return "250 OK"
