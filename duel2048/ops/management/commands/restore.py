from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from duel2048.ops.backups import restore
from duel2048.ops.management.base import FileCommand


class Command(FileCommand):
    help = "Fill a new database or data folder from a backup, and migrate it. Never replaces data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> str:
        restore(file)
        return f"Restored {file}."
