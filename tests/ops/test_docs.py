"""What a host reads and installs from: the pages name every setting and metric, and no others."""

import re
import subprocess
import tomllib

from packaging.requirements import Requirement

from tools.stack.programs import ROOT


def names(pattern, *files):
    return {name for file in files for name in re.findall(pattern, (ROOT / file).read_text())}


def test_every_setting_is_documented():
    assert names(r'env\.\w+\("([A-Z]\w+)"', "duel2048/settings.py") == names(r"\n\| `(\w+)`", "docs/settings.md")


def test_every_metric_is_documented():
    defined = names(r'"(duel2048_\w+)"', "duel2048/common/metrics.py", "duel2048/ops/metrics.py")
    assert defined == names(r"\| `(duel2048_\w+?)(?:_total)?[`{]", "docs/monitoring.md")


def test_no_httpx_with_another_api_can_be_installed():
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (httpx,) = [need for need in needs if need.name == "httpx"]
    assert not httpx.specifier.contains("1.0.dev3", prereleases=True)


def test_the_readmes_helper_sends_a_token_only_if_it_has_one():
    (helper,) = names(r"\n(api\(\) .*)", "README.md")
    script = f'curl() {{ printf "%s\\n" "$@"; }}; {helper}; api POST /auth/guest; api GET /me sesame'
    arguments = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout.splitlines()
    # curl leaves out a header that has no value.
    assert [a for a in arguments if a.startswith("Auth")] == ["Authorization:", "Authorization: Bearer sesame"]
