"""Debian's nginx on loopback, in front of a server."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from outflank.hosts.server.server import listen
from tests.hosts.server.servers import wait_until

_MANUAL = Path(__file__).parents[3] / "docs" / "sharing.md"
FROM_THE_MANUAL = re.search(r"```nginx\n(.*?)```", _MANUAL.read_text("utf-8"), re.DOTALL)[1]

_CONFIG = """
daemon off; master_process off; pid pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{
        listen 127.0.0.1:{port} {ssl};
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
_CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    " -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
)


def free_port():
    with listen("127.0.0.1", 0) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, location, server, https=False):
    """Run nginx with a `location` block that is written for a server at port 8064."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("nginx is not installed")
    subprocess.run(_CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    location = location.replace(":8064", f":{server.port}")
    config = _CONFIG.format(port=port, ssl="ssl" if https else "", location=location)
    (folder / "nginx.conf").write_text(config)

    def is_listening():
        assert process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(is_listening)
            yield
        finally:
            process.terminate()
