"""A page's examples as one shell script.

- An `sh` block runs as it is, in the same shell as the page's other blocks.
- A `python` block is a program. If its first line is `# name.py`, it is saved for an `sh` block to run.
- Each line of an `output` block must be printed by the page.
- A block under `<!-- not run: why -->` is left out.
"""

import re
from typing import NamedTuple

from tools.stack.programs import ROOT

PAGES = ["README.md", "docs/clients.md", "docs/python.md", "docs/bots.md", "docs/analysis.md"]
ADDRESS = "127.0.0.1:8000"
NOT_CODE = {"output", "text", "json", "jsonc"}

_FENCE = re.compile(r"^(<!-- not run: .+ -->\n\n?)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)


class Block(NamedTuple):
    language: str
    text: str
    runs: bool


def blocks(page):
    text = (ROOT / page).read_text()
    found = [Block(language, body, not excuse) for excuse, language, body in _FENCE.findall(text)]
    assert 2 * len(found) == text.count("```"), f"{page} has a fence that the examples' runner cannot read"
    return found


def script(page, address):
    parts = ["set -euo pipefail"]
    examples = [block for block in blocks(page) if block.runs and block.language not in NOT_CODE]
    for language, text, _ in examples:
        assert language in ("sh", "python"), f"{page} has an example in {language!r}, which nothing runs"
        if language == "sh":
            parts.append(text)
        elif saved := re.match(r"# (\w+\.py)\n", text):
            assert any(f"python {saved[1]}" in other.text for other in examples), f"nothing runs {saved[1]}"
            parts.append(f"cat > {saved[1]} <<'END_OF_EXAMPLE'\n{text}END_OF_EXAMPLE")
        else:
            parts.append(f"python - <<'END_OF_EXAMPLE'\n{text}END_OF_EXAMPLE")
    parts.append('[ -z "${!:-}" ] || wait $!')  # what a page starts in the background must succeed too
    return "\n".join(parts).replace(ADDRESS, address)


def promised_output(page):
    return [line for block in blocks(page) if block.language == "output" for line in block.text.splitlines()]
