import subprocess

from tools.stack.deployments import MANAGE
from tools.stack.process import clean_environment


def test_djangos_deployment_check_is_clean_with_an_https_address(tmp_path):
    env = clean_environment() | {"DUEL2048_PUBLIC_URL": "https://duel.example.org", "DUEL2048_DATA_DIR": str(tmp_path)}
    command = [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert "no issues" in done.stdout
