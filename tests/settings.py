"""The real settings, kept away from any database or data folder that the developer already has."""

import atexit
import os
import shutil
import tempfile

if "THROWAWAY_POSTGRES_URL" not in os.environ:
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("REDIS_URL", None)
for _name in [name for name in os.environ if name.startswith("DUEL2048_") and name != "DUEL2048_SECRET_KEY"]:
    del os.environ[_name]
os.environ["DUEL2048_DATA_DIR"] = tempfile.mkdtemp(prefix="duel2048-tests-")
atexit.register(shutil.rmtree, os.environ["DUEL2048_DATA_DIR"], ignore_errors=True)

from duel2048.settings import *  # noqa: E402, F403
from duel2048.settings import DATA_DIR, DATABASES, EMBEDDED  # noqa: E402

if EMBEDDED:
    # A file, since threads cannot share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test's client would index every static file anew
