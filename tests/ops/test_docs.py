"""The hosting pages name every setting and metric, and no others."""

import re

from tools.stack.programs import ROOT


def names(pattern, *files):
    return {name for file in files for name in re.findall(pattern, (ROOT / file).read_text())}


def test_every_setting_is_documented():
    assert names(r'env\.\w+\("([A-Z]\w+)"', "duel2048/settings.py") == names(r"\n\| `(\w+)`", "docs/settings.md")


def test_every_metric_is_documented():
    defined = names(r'"(duel2048_\w+)"', "duel2048/common/metrics.py", "duel2048/ops/metrics.py")
    assert defined == names(r"\| `(duel2048_\w+?)(?:_total)?[`{]", "docs/monitoring.md")
