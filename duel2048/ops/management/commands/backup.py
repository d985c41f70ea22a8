from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from duel2048.ops.backups import back_up
from duel2048.ops.management.base import FileCommand


class Command(FileCommand):
    help = "Write all the data to one file, while the servers go on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE once the backup is whole")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> str:
        back_up(file, overwrite=overwrite)
        return f"Wrote {file} ({file.stat().st_size:,} bytes)."
