"""Finding the programs that the stack runs, and fetching those that conda-forge has where they are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.stack.process import StackError

ROOT = Path(__file__).resolve().parents[2]
LOCAL = ROOT / ".local"

HOW_TO_INSTALL = {
    "postgresql": "`apt-get install postgresql`, `brew install postgresql`",
    "redis-server": "`apt-get install redis-server`, `brew install redis`",
    "geckodriver": "`cargo install geckodriver`, `brew install geckodriver`",
}


class MissingProgram(StackError):
    """A program is not installed and could not be fetched."""


def find_program(*names: str) -> Path | None:
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])  # Debian keeps nginx off a user's PATH
    found = (shutil.which(name, path=path) for name in names)
    return next((Path(program) for program in found if program), None)


def find_chromium() -> Path | None:
    return find_program("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def postgres_folder(scratch: Path) -> Path:
    """The folder that holds initdb, postgres, pg_dump and the rest."""
    if initdb := find_program("initdb"):
        return initdb.resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    if initdb := max(debian, key=lambda path: float(path.parts[-3]), default=None):
        return initdb.parent
    # Postgres refuses to run as root, and the user it runs as instead may not see into the checkout.
    hidden = os.geteuid() == 0 and not all(folder.stat().st_mode & 0o001 for folder in LOCAL.parents)
    return _fetch("postgresql", "initdb", scratch if hidden else LOCAL).parent


def redis_server() -> Path:
    return find_program("redis-server", "valkey-server") or _fetch("redis-server", "redis-server", LOCAL)


def geckodriver() -> Path:
    return find_program("geckodriver") or _fetch("geckodriver", "geckodriver", LOCAL)


def _fetch(package: str, program: str, folder: Path) -> Path:
    prefix = folder / package
    wanted = prefix / "bin" / program
    if wanted.exists():
        return wanted
    how = f"Install it ({HOW_TO_INSTALL[package]}), or put micromamba on PATH and it will be fetched into .local/."
    micromamba = find_program("micromamba")
    if micromamba is None:
        raise MissingProgram(f"{package} is needed, and is not installed. {how}")
    print(f"Fetching {package} from conda-forge into {prefix}", file=sys.stderr)
    command = [str(micromamba), "create", "--yes", "--quiet", "--prefix", str(prefix)]
    command += ["--root-prefix", str(LOCAL / "micromamba"), "--override-channels", "-c", "conda-forge"]
    if subprocess.run([*command, package], stdout=sys.stderr).returncode != 0:
        shutil.rmtree(prefix, ignore_errors=True)
        raise MissingProgram(f"micromamba could not fetch {package}. {how}")
    return wanted
