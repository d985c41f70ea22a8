"""A throwaway PgBouncer, in transaction mode."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from tools.stack.process import HOST, Process, free_port
from tools.stack.programs import MissingProgram, find_program

_CONFIG = """
[databases]
* = host={url.hostname} port={url.port}
[pgbouncer]
listen_addr = {host}
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = {sessions}
"""


class PgBouncer(Process):
    """Its `url` leads to the database of `database_url`, through a pool of `sessions`."""

    def __init__(self, folder: Path, database_url: str, sessions: int = 20) -> None:
        if not (program := find_program("pgbouncer")):
            raise MissingProgram("pgbouncer is not installed.")
        url, port = urlsplit(database_url), free_port()
        self.url = database_url.replace(f":{url.port}/", f":{port}/")
        (folder / "pgbouncer.ini").write_text(_CONFIG.format(url=url, host=HOST, port=port, sessions=sessions))
        (folder / "users").write_text(f'"{url.username}" "{url.password}"\n')
        folder.chmod(0o755)
        as_whom = ["--user=nobody"] if os.geteuid() == 0 else []  # it refuses to be root
        super().__init__([program, *as_whom, "pgbouncer.ini"], folder / "pgbouncer.log")

    def ready(self) -> bool:
        return "process up" in self.output()
