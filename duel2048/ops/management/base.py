from typing import Any

from django.core.management import BaseCommand, CommandError


class FileCommand(BaseCommand):
    """A command that reads or writes the host's files, and says in one line when it cannot."""

    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except OSError as error:
            raise CommandError(
                f"cannot use {options.get('file') or error.filename} ({error.strerror}); "
                "check the path, its permissions and the free space."
            ) from None
