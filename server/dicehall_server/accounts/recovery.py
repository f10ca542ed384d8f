"""Linking an email address to an account, and getting the account back with it.

A request for a mail does the same work, and gets the same answer, whether or not the address is known:
who owns it is looked up afterwards, in the background.
"""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from dicehall_engine import Refusal
from dicehall_server.accounts.addresses import address_key, mailbox_key
from dicehall_server.accounts.challenges import Challenges, Secret, wrong_code
from dicehall_server.accounts.device_links import with_token
from dicehall_server.accounts.letters import Kind, write_letter
from dicehall_server.accounts.mail_server import mail_server
from dicehall_server.accounts.outbox import Outbox
from dicehall_server.accounts.profiles import (
    Device,
    Owner,
    Profile,
    Profiles,
    new_token,
    token_hash,
)
from dicehall_server.accounts.quotas import Quota
from dicehall_server.runtime.clock import DAY, HOUR, SECOND, Clock
from dicehall_server.runtime.limits import Address
from dicehall_server.runtime.tasks import Tasks
from dicehall_server.settings import Settings
from dicehall_server.storage.documents import DocumentStore

MAILS_AN_HOUR, MAILS_A_DAY = 5, 12
"""To one mailbox."""
HOLD = 30 * SECOND


class Asking(Struct, frozen=True):
    """A request for a mail."""

    email: str
    language: str
    source: Address


class Recovery:
    def __init__(
        self, settings: Settings, store: DocumentStore, profiles: Profiles, tasks: Tasks, clock: Clock
    ) -> None:
        self._settings, self._profiles, self._tasks, self._clock = settings, profiles, tasks, clock
        self._outbox = Outbox(mail_server(settings.mail, settings.public_url), tasks)
        lifetime = int(settings.mail_code_seconds * SECOND)
        self._links = Challenges(store, "linking", lifetime)
        self._recoveries = Challenges(store, "recovery", lifetime)
        asked = "Too many mails were asked for"
        self._mails = Quota(store, "mails", settings.max_address_mails, HOUR, f"{asked} from your network.")
        self._mailbox = (
            Quota(store, "mailbox_hour", MAILS_AN_HOUR, HOUR, f"{asked} this `email`."),
            Quota(store, "mailbox_day", MAILS_A_DAY, DAY, f"{asked} this `email`."),
        )
        self._tries = Quota(
            store, "mail_codes", settings.max_address_mail_codes, HOUR, "Too many codes were tried."
        )

    async def ask_to_link(self, device: Device, asking: Asking) -> None:
        await self._count_mail(asking)
        secret = await self._links.issue(device.player, asking.email, device)

        async def write() -> None:
            owner = await self._owner(address_key(asking.email))
            if owner and owner.id != device.player:
                self._post(owner.email or "", asking, "taken", "recover")
            else:
                self._post(asking.email, asking, "confirm", "confirm-email", secret)

        self._tasks.spawn(write())

    async def link(self, player: str, code_or_key: str, source: Address, language: str) -> Profile:
        await self._tries.spend(source)
        challenge = await self._links.answer(player, code_or_key)
        email, device = challenge.email, challenge.device
        assert email and device
        before = await self._profiles.documents.get(player)
        # Signing a device out also ends what it had started.
        if before is None or device.token_hash not in before.tokens:
            raise wrong_code()
        await self._take_address(player, address_key(email))
        profile = await self._profiles.edit(device, lambda profile: replace(profile, email=email))
        former = before.email if address_key(before.email or email) != address_key(email) else None
        self.tell_former(former, language)
        await self._profiles.renew(profile)
        if former:
            await self._profiles.release_address(player, former)
        return profile

    def tell_former(self, email: str | None, language: str) -> None:
        """An address no longer recovers its account, and its owner may not be the one who did that."""
        if email:
            self._outbox.post(
                email, write_letter("replaced", language, f"{self._settings.public_url}/", "", 0)
            )

    async def forget(self, player: str) -> None:
        """End the linking that a player has begun, which holds an address."""
        await self._links.withdraw(player)

    async def ask_to_recover(self, asking: Asking) -> None:
        await self._count_mail(asking)
        secret = await self._recoveries.issue(address_key(asking.email))

        async def write() -> None:
            if owner := await self._owner(address_key(asking.email)):
                # To the address as it was confirmed, not to a spelling that merely matches it.
                self._post(owner.email or "", asking, "recover", "recover", secret)

        self._tasks.spawn(write())

    async def recover(self, address: str, code_or_key: str, source: Address) -> tuple[Profile, str]:
        """The profile that owns an address's key, and a new token for it."""
        await self._tries.spend(source)
        await self._recoveries.answer(address, code_or_key)
        owner = await self._profiles.owners.get(address)
        if owner is None:
            raise wrong_code()
        token = new_token(owner.player)

        def admit(profile: Profile | None) -> Profile:
            if profile is None or not _names(profile, address):
                raise wrong_code()
            return with_token(profile, token_hash(token))

        await self._profiles.documents.change(owner.player, admit)
        # One device too many signs the oldest out.
        self._profiles.signed_out.publish(owner.player)
        return await self._profiles.sign_in(token), token

    async def _count_mail(self, asking: Asking) -> None:
        await self._mails.spend(asking.source)
        for quota in self._mailbox:
            await quota.spend(asking.source, mailbox_key(asking.email))

    async def _owner(self, address: str) -> Profile | None:
        owner = await self._profiles.owners.get(address)
        profile = await self._profiles.documents.get(owner.player) if owner else None
        return profile if profile and _names(profile, address) else None

    async def _take_address(self, player: str, address: str) -> None:
        """Comes before the profile's write, so that a crash leaves no address that leads nowhere."""
        while True:
            held, stored = await self._profiles.owners.load(address)
            if (
                held
                and held.player != player
                and (held.held_until > self._clock.now() or await self._owner(address))
            ):
                raise Refusal("email_in_use", "This `email` has been linked to another account meanwhile.")
            if await self._profiles.owners.swap(address, stored, Owner(player, self._clock.now() + HOLD)):
                return

    def _post(self, to: str, asking: Asking, kind: Kind, screen: str, secret: Secret | None = None) -> None:
        # The key follows the #, so fetching the link sends it to nobody and spends nothing.
        link = f"{self._settings.public_url}/#/{screen}" + (f"?key={secret.key}" if secret else "")
        minutes = ceil(self._settings.mail_code_seconds / 60)
        self._outbox.post(
            to, write_letter(kind, asking.language, link, secret.code if secret else "", minutes)
        )


def _names(profile: Profile, address: str) -> bool:
    return profile.email is not None and address_key(profile.email) == address
