"""A small filesystem that can really be filled. It needs Linux's user namespaces, and no root."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from tools.stack.process import Process
from tools.stack.users import hand_over

MEGABYTES = 512
_MOUNT = f"mount -t tmpfs -o size={MEGABYTES}m,mode=700 disk disk && : > disk/ballast && echo mounted && exec sleep inf"


class SmallDisk(Process):
    """A tmpfs in this process's own mount namespace. Others reach it through /proc, and it ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._home = folder / "mount"
        (self._home / "disk").mkdir(parents=True)
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT]
        super().__init__(command, folder / "disk.log", **hand_over(self._home))

    def ready(self) -> bool:
        return "mounted" in self.output()

    @property
    def path(self) -> Path:
        return Path(f"/proc/{self.pid}/cwd/disk")

    def fill(self) -> None:
        """Take all the room that is left."""
        # Somebody else may take some first.
        with (self.path / "ballast").open("r+b") as ballast, suppress(OSError):
            os.posix_fallocate(ballast.fileno(), ballast.seek(0, os.SEEK_END), shutil.disk_usage(self.path).free)

    def make_room(self) -> None:
        os.truncate(self.path / "ballast", 0)
