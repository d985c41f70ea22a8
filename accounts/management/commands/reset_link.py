from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import resets
from accounts.models import User


class Command(BaseCommand):
    help = "Print a link with which a player can choose a new password. It works once, for an hour."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.named(username).first()
        if user is None:
            raise CommandError(f"no account is named {username!r}.")
        if user.guest or user.house:
            raise CommandError(f"{user} is {'a guest' if user.guest else 'played by the server'}, and has no password.")
        if not user.is_active:
            raise CommandError(f"{user} is banned, so the link would be refused.")
        self.stdout.write(resets.make_link(user))
        if not settings.PUBLIC_URL_IS_SET:
            self.stderr.write(
                f"DUEL2048_PUBLIC_URL is not set. If players do not use {settings.PUBLIC_URL}, change that part."
            )
