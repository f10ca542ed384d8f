"""Who is online, and the notifications that reach them."""

from dicehall_server.api.notifications import PushRoutes
from dicehall_server.api.routing import Api
from dicehall_server.notifications.devices import PushDevices
from dicehall_server.notifications.notifier import Notifier
from dicehall_server.notifications.pushes import SWEEP_SECONDS, Pushes
from dicehall_server.notifications.subscriptions import BROWSERS_SERVICES
from dicehall_server.notifications.wanted_players import LOOK_SECONDS, WantedPlayers
from dicehall_server.notifications.web_push import WebPush
from dicehall_server.seating.online import POST_SECONDS, Online
from dicehall_server.sockets.handlers import Handlers
from dicehall_server.sockets.visibility import visibility_handlers
from dicehall_server.storage.database.database import no_database
from dicehall_server.wiring.core import AccountParts, Foundation, SeatingParts


class NotificationParts:
    def __init__(
        self, base: Foundation, accounts: AccountParts, seating: SeatingParts, api: Api, handlers: Handlers
    ) -> None:
        database, tasks, clock = base.database, base.tasks, base.clock
        online = self.online = Online(seating.roster, base.store.peers, tasks, clock)
        tasks.repeat(POST_SECONDS, online.post)
        handlers |= visibility_handlers(online)
        if database is None:
            self.notifier = Notifier(seating.roster, None, tasks)
            api.refuse(PushRoutes, no_database)
            return

        services = base.settings.push_service or BROWSERS_SERVICES
        web_push = WebPush(database, services, base.settings)
        devices = PushDevices(database, services, clock)
        pushes = Pushes(database, web_push, accounts.profiles, online, tasks, clock)
        self.notifier = Notifier(seating.roster, pushes, tasks)
        wanted = WantedPlayers(database, seating.queueing, seating.claims, self.notifier, clock)
        api.serve(PushRoutes(devices, web_push))
        accounts.own_data.sections["push_devices"] = devices.export
        online.looked.subscribe(lambda player: tasks.spawn_in_turn(pushes.withdraw(player)))
        tasks.spawn(web_push.public_key())
        tasks.spawn(web_push.close_at_exit())
        tasks.repeat(SWEEP_SECONDS, pushes.sweep)
        tasks.repeat(LOOK_SECONDS, wanted.look)
