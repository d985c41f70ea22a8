import subprocess

from tests.stacks import require


def make_certificate(folder, names="IP:127.0.0.1"):
    """A self-signed certificate and its key, under the names that certbot gives them."""
    folder.mkdir(exist_ok=True)
    command = [require("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-days", "1", "-subj", "/CN=duel2048 tests", "-addext", f"subjectAltName={names}"]
    command += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
