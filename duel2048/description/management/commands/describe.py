from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from duel2048.description.documents import DOCUMENTS, encode


class Command(BaseCommand):
    help = "Write openapi.json and asyncapi.json, which describe the API, into a folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        for name in DOCUMENTS:
            try:
                (folder / name).write_bytes(encode(name))
            except OSError as error:
                raise CommandError(f"Cannot write {folder / name}: {error.strerror}.") from None
            self.stdout.write(f"Wrote {folder / name}")
