import re

import pytest

from tools.stack.programs import ROOT

GUIDE = (ROOT / "docs/contributing.md").read_text()
QUOTES = re.findall(r"<!-- quoted from (\S+) -->\n```python\n(.*?)\n```", GUIDE, re.DOTALL)


def test_every_example_for_contributors_names_its_source():
    assert len(QUOTES) == GUIDE.count("```python") > 0


@pytest.mark.parametrize(("source", "quote"), QUOTES, ids=[source for source, _ in QUOTES])
def test_a_quoted_example_is_in_the_code(source, quote):
    assert quote in (ROOT / source).read_text()
