"""Hashing passwords without slowing duels, and which passwords are good enough."""

import os
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from django.contrib.auth.hashers import Argon2PasswordHasher, identify_hasher, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from accounts.models import User
from duel2048.common.errors import invalid

MOST_CHARACTERS = 1024
HASHING_THREADS = min(4, max(1, (os.cpu_count() or 1) // 2))
# On a busy core this leaves hashing about a tenth of the time: enough that logins still get through.
NICENESS = 10
_RANDOM_CHARS = 18  # of a salt: 107 bits. With its mark, the stored hash fits 128 characters


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with OWASP's parameters. Django's own take 100 MiB and eight threads for each hash."""

    memory_cost = 19 * 1024  # KiB
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing_threads().submit(super().encode, _normal(password), salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing_threads().submit(super().verify, _normal(password), encoded).result()


def hash_if_good(password: str, user: User, field: str, proof: str = "") -> str:
    """What to store for a new password, or `invalid` on `field`. It is slow: hold no lock meanwhile.

    The salt is marked with the `proof` that allowed the change, so that the same request is known if it comes again.
    """
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise invalid(field, *error.messages) from None
    return make_password(password, _marked(get_random_string(_RANDOM_CHARS), proof))


def was_set_by(user: User, proof: str) -> bool:
    """Whether the account's present password was set with this reset code, or by the token of this id."""
    try:
        salt = identify_hasher(user.password).decode(user.password)["salt"]
    except ValueError:  # it has no password
        return False
    return constant_time_compare(salt, _marked(salt[:_RANDOM_CHARS], proof))


def _marked(random: str, proof: str) -> str:
    return random + salted_hmac(random, proof, algorithm="sha256").hexdigest()[:12]


def _normal(password: str) -> str:
    # Keyboards differ on whether "é" is one character or two.
    return unicodedata.normalize("NFKC", password)


@cache
def _hashing_threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(HASHING_THREADS, "argon2", initializer=_give_way)


def _give_way() -> None:
    # Only on Linux does a thread have a priority of its own; elsewhere this would slow the whole server.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)
