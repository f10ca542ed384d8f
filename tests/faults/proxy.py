"""A real nginx on loopback, running the configuration that we ship."""

import re
import socket
from pathlib import Path

from tests.harness.processes import Process

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
TRIED = "X-Tried"


class Nginx(Process):
    def __init__(self, servers, prefix="", idle_seconds=60, naming=False):
        """With `naming`, each answer says in a header which servers were tried."""
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.ws_url = f"ws://127.0.0.1:{self.port}{prefix}/ws"
        site = SHIPPED.read_text()
        for pattern, ours in (
            (
                r"server one:8000(.*)\n.*two:8000.*",
                "".join(rf"server 127.0.0.1:{server.port}\1" for server in servers),
            ),
            ("listen 8000", f"listen 127.0.0.1:{self.port}"),
            ("proxy_read_timeout 60s", f"proxy_read_timeout {idle_seconds}s"),
            ("location / ", f"location {prefix}/ "),
            ("location = /metrics", f"location = {prefix}/metrics"),
        ):
            site, found = re.subn(pattern, ours, site)
            assert found == 1, pattern
        folders = "".join(f"{name}_temp_path {self.folder}/{name};" for name in TEMPORARY)
        if naming:
            site = f"add_header {TRIED} $upstream_addr always;\n{site}"
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {self.folder}/pid; error_log stderr crit;"
            f"events {{ worker_connections 8192; }} http {{ {folders} proxy_max_temp_file_size 0;\n{site} }}"
        )

    def command(self):
        return ["nginx", "-e", "stderr", "-p", str(self.folder), "-c", "nginx.conf"]

    def answers(self):
        try:
            socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
        except OSError:
            return False
        return True
