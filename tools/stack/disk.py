"""A small filesystem that can really be filled. It needs Linux's user namespaces, and no root."""

import errno
import os
import shutil
from pathlib import Path

from tools.stack.process import Process
from tools.stack.users import hand_over

MEGABYTES = 512
_PIECE_BYTES = 2**22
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
        with (self.path / "ballast").open("r+b") as ballast:
            # In pieces, since a piece fails whole if somebody else takes some room meanwhile.
            while free := shutil.disk_usage(self.path).free:
                try:
                    os.posix_fallocate(ballast.fileno(), ballast.seek(0, os.SEEK_END), min(free, _PIECE_BYTES))
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise

    def make_room(self) -> None:
        os.truncate(self.path / "ballast", 0)
