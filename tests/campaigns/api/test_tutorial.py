import re
import subprocess
import sys

from tests.servers import ROOT, Server, environment, manage


def test_the_tutorial_runs_on_a_new_installation(tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
    env = environment(tmp_path, no_proxy="127.0.0.1")
    token = manage(env, "token", "gm", "--create", "--gm").stdout.split()[-1]
    with Server(env) as server:
        done = subprocess.run(
            [sys.executable, "-c", script],
            env=env | {"ANNALES_URL": server.url, "ANNALES_TOKEN": token},
            capture_output=True,
            text=True,
        )
        assert server.request("GET", "/api/v1/docs/")[0] == 200
    assert done.returncode == 0, done.stderr
    assert "Jo" in done.stdout
