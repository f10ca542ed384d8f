"""Friends and challenges, and a player's second device."""

from dicehall_server.accounts.device_links import DeviceLinks
from dicehall_server.accounts.quotas import Quota
from dicehall_server.api.device_links import DeviceLinkRoutes
from dicehall_server.api.friends import FriendRoutes
from dicehall_server.api.routing import Api
from dicehall_server.friends.challenges import CHALLENGES_AN_HOUR, Challenges
from dicehall_server.friends.duels import Duels
from dicehall_server.friends.friendships import REQUESTS_A_DAY, Friendships
from dicehall_server.friends.lists import FriendLists
from dicehall_server.friends.room_openings import RoomOpenings
from dicehall_server.runtime.clock import DAY, HOUR
from dicehall_server.storage.database.database import no_database
from dicehall_server.wiring.core import PURGE_SECONDS, AccountParts, Foundation, MatchParts, SeatingParts
from dicehall_server.wiring.moderation import ModerationParts
from dicehall_server.wiring.notifications import NotificationParts
from dicehall_server.wiring.slow import SlowParts


def add_friends(
    base: Foundation,
    matches: MatchParts,
    accounts: AccountParts,
    seating: SeatingParts,
    moderation: ModerationParts,
    notifications: NotificationParts,
    slow: SlowParts,
    api: Api,
) -> None:
    database, store, clock, tasks = base.database, base.store, base.clock, base.tasks
    api.serve(DeviceLinkRoutes(DeviceLinks(store, accounts.profiles)))
    if database is None or moderation.blocks is None or slow.matches is None:
        api.refuse(FriendRoutes, no_database)
        return
    names, notifier, online = moderation.names, notifications.notifier, notifications.online
    requests = Quota(store, "friend_requests", REQUESTS_A_DAY, DAY, "You have sent many friend requests.")
    friendships = Friendships(database, names, notifier, requests, clock)
    lists = FriendLists(database, names, online, seating.claims, matches.rooms)
    duels = Duels(
        matches.rooms,
        seating.seater,
        slow.matches,
        online,
        seating.capacity,
        base.settings.turn_seconds,
    )
    sent = Quota(store, "challenges", CHALLENGES_AN_HOUR, HOUR, "You have sent many challenges.")
    challenges = Challenges(database, duels, names, notifier, sent, clock)
    openings = RoomOpenings(database, accounts.profiles, notifier, clock)

    api.serve(FriendRoutes(friendships, lists, challenges, clock))
    moderation.blocks.made.subscribe(friendships.end)
    seating.private_rooms.opened.subscribe(lambda room, player: tasks.spawn(openings.announce(room, player)))
    accounts.own_data.sections |= {"friends": friendships.export, "challenges": challenges.of}
    tasks.repeat(PURGE_SECONDS, challenges.purge)
