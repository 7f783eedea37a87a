"""Input past each limit is refused by name, and leaves the log and the server as they were."""

import http.client
import json
from contextlib import closing

from tests.faults.table import ROLL, Table, on_its_own_database
from tests.servers import Server

pytestmark = on_its_own_database


def roll(**fields):
    return json.dumps(ROLL | fields)


def amend(changes):
    return f'{{"type": "amend", "entry": 1, "reason": "x", "changes": {changes}}}'


TOO_MUCH = {
    "nested lists": ("[" * 100_000 + "]" * 100_000, 400, "JSON"),
    "nested objects": (amend('{"a":' * 30_000 + "1" + "}" * 30_000), 400, "JSON"),
    "nested just short of the parser's limit": (amend('{"a":' * 800 + "1" + "}" * 800), 400, "changes"),
    "nested brackets": (roll(expression="(" * 50 + "1d6" + ")" * 50), 400, "10"),
    "a long expression": (roll(expression="1+" * 50_000 + "1"), 400, "200"),
    "too many dice": (roll(expression="999999999d6"), 400, "100"),
    "too many sides": (roll(expression="1d999999999"), 400, "sides"),
    "too many faces": (roll(dice={"roll": [1] * 50_000}), 400, "200"),
    "too many purposes": (roll(dice={f"p{number}": [1] for number in range(10_000)}), 400, "200"),
    "a long note": (roll(note="x" * 200_000), 400, "500"),
    "many unknown fields": (roll(**{f"f{number}": 0 for number in range(15_000)}), 400, "f0"),
    "a long number": ('{"type": "pass_time", "years": ' + "9" * 100_000 + "}", 400, ""),
    "a huge exponent": ('{"type": "pass_time", "years": 1e999999999}', 400, "years"),
    "too many years": ('{"type": "pass_time", "years": 999999999}', 400, "years"),
}


def post(server, path, body, headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as link:
        link.request("POST", path, body, headers)
        reply = link.getresponse()
        return reply.status, reply.read().decode()


def test_input_past_a_limit_is_refused_by_name(home, subtests):
    with Server(home.env) as server:
        table = Table(server, home.token)
        headers = {"Authorization": f"Bearer {home.token}", "Content-Type": "application/json"}
        for name, (body, expected, named) in TOO_MUCH.items():
            with subtests.test(name):
                status, text = post(server, table.root + "commands/", body, headers)
                assert (status, json.loads(text)["code"]) == (expected, "invalid")
                assert named in json.loads(text)["detail"]
                assert len(text) < 10_000

        # Only the headers are sent, so the answer cannot have waited for the body, or kept it in memory.
        announced = {"Content-Length": str(2**40)}
        status, text = post(server, table.root + "commands/", None, headers | announced)
        assert (status, json.loads(text)["code"]) == (413, "too_large")
        status, text = post(server, "/login/", None, {"Content-Type": "multipart/form-data; boundary=x"} | announced)
        assert (status, "at most" in text) == (413, True)
        status, text = post(server, table.root + "commands/", None, headers | {"Transfer-Encoding": "chunked"})
        assert (status, "Content-Length" in text) == (400, True)

        assert len(table.entries()) == 1
        assert table.send(ROLL)[0] == 201
        assert "Traceback" not in server.output()
