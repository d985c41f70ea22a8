"""Postgres refuses to run as root, so root runs it as `nobody`."""

import os
import pwd
from pathlib import Path
from typing import Any


def hand_over(home: Path) -> dict[str, Any]:
    """Popen's options for working in `home`."""
    if os.geteuid() != 0:
        return {"cwd": home}
    nobody = pwd.getpwnam("nobody")
    home.parent.chmod(0o711)
    for path in (home, *home.iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"cwd": home, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
