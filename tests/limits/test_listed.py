import re
from pathlib import Path

import msgspec

from duel2048.common.limits import LIMITS

PAGE = Path(__file__).parents[2] / "docs/limits.md"


def test_config_shows_every_limit(nobody):
    assert nobody.get("/config")["limits"] == msgspec.to_builtins(LIMITS)


def test_the_page_has_every_limit_with_its_number():
    sizes = msgspec.to_builtins(LIMITS)
    rates = {name: f"{rate['count']:,} in {rate['seconds']:,} s" for name, rate in sizes.pop("rates").items()}
    rows = dict(re.findall(r"^\| `(\w+)` \| ([^|]+) \|", PAGE.read_text(), re.MULTILINE))
    assert rows == {name: f"{size:,}" for name, size in sizes.items()} | rates
