"""CSV that is safe to open in a spreadsheet, and whose text stays text there."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_MONTHS = "january|february|march|april|may|june|july|august|sept|september|october|november|december"
_MONTH = "|".join([_MONTHS, *(month[:3] for month in _MONTHS.split("|"))])
# Text that a spreadsheet takes for a number, a date, a time or a truth value: 007, 1e5, MAR-1, 3 pm, true.
_READ_AS_A_VALUE = re.compile(rf"(?=.*\d)([\d\s.,:/%$€£()+-]|(?<=\d)e|[ap]m\b|{_MONTH})+|true|false", re.IGNORECASE)


def write_csv(file: TextIO, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    plain, quoting = csv.writer(file), csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    plain.writerow(columns)
    for row in rows:
        cells = [_as_text(cell) if isinstance(cell, str) else cell for cell in row]
        # LibreOffice also splits at a semicolon that is not in quotes.
        (quoting if any(";" in str(cell) for cell in cells) else plain).writerow(cells)


def _as_text(cell: str) -> str:
    """What starts like a formula gets an apostrophe. What reads as a value has no quote in it, and is put in quotes."""
    if cell.startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return f'="{cell}"' if _READ_AS_A_VALUE.fullmatch(cell) else cell
