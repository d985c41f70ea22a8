"""Running `duel2048` as a host does."""

import os
import subprocess

from tools.stack.deployments import MANAGE
from tools.stack.process import clean_environment
from tools.stack.services import SHARED_REDIS


def duel2048(*arguments, env):
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, env=clean_environment() | env, capture_output=True, text=True, timeout=60)


def succeeds(*arguments, env):
    done = duel2048(*arguments, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments, env):
    """The one line with which a command fails."""
    done = duel2048(*arguments, env=env)
    assert done.returncode == 1
    assert len((done.stdout + done.stderr).splitlines()) == 1, done.stdout + done.stderr
    return done.stderr


def on_sqlite(folder):
    return {"DUEL2048_DATA_DIR": str(folder)}


def on_postgres(url):
    return {"DATABASE_URL": url, "REDIS_URL": os.environ[SHARED_REDIS], "DUEL2048_SECRET_KEY": "k" * 50}
