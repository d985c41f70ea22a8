import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    help = "Make an account for the admin at /admin/. It can play too, and may have a reserved name."

    def handle(self, *args: Any, **options: Any) -> str | None:
        # Django insists on an email with --noinput, though an account needs none.
        if not options["interactive"] and options["email"] is None:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        return super().handle(*args, **options)
