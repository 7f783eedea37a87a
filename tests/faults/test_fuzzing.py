"""Schemathesis plays our OpenAPI schema against a real server, in a campaign that has a history."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from campaigns.log.membership import create_invite
from campaigns.log.verify import verify_campaign
from tests.campaigns.cast import Game
from tests.servers import Server, database_url, environment

EXAMPLES, COMMANDS = 8, 80  # for each route and each mode: within the schema, and against it
CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture
def story(transactional_db):
    """A game, and the values that name something in it, by path parameter."""
    game = Game()
    game.create("jo", player=game.p1.number)
    game.create("guard", npc=True)
    session = game.gm.seq("start_session")
    game.gm.do("start_adventure", title="The reactor")
    check = game.p1.seq("check", character="jo", skill="shooting", difficulty=5, nonce="a")
    game.gm.do("check", character="guard", skill="shooting", difficulty=5)
    game.p1.do("dispute", entry=check, reason="Too hard")
    game.gm.do("amend", entry=check, reason="Indeed", changes={"difficulty": 4})
    game.gm.do("undo", entry=game.gm.seq("roll", expression="2d6"), reason="A slip")
    game.gm.do("end_adventure", awards={"jo": 2})
    game.run_jobs()
    return game, {
        "id": [game.id],
        "key": ["jo", "guard"],
        "seq": range(1, game.campaign.head + 1),
        "place": [session],
        "job": [game.campaign.jobs.get().pk],
        "code": [create_invite(game.gm.member).code for _ in range(2)],
    }


def fuzz(operation, mode, tokens, known):
    """The statuses that were seen. Left alone, Schemathesis would hardly ever guess a campaign's number."""
    statuses = set()

    @settings(
        max_examples=COMMANDS if "/commands/" in operation.path else EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.data())
    def call(case, data):
        for name in case.path_parameters or ():
            if "/tokens/" not in operation.path and (name == "id" or data.draw(st.integers(0, 3)) < 3):
                case.path_parameters[name] = data.draw(st.sampled_from(known[name]))
        reply = case.call(headers={"Authorization": f"Bearer {data.draw(st.sampled_from(tokens))}"}, timeout=30)
        case.validate_response(reply, checks=CHECKS)
        statuses.add(reply.status_code)

    call()
    return statuses


def test_no_request_gets_a_500_or_a_reply_that_the_schema_does_not_describe(story, tmp_path):
    game, known = story
    with Server(environment(tmp_path, DATABASE_URL=database_url())) as server:
        schema = schemathesis.openapi.from_url(f"{server.url}/api/v1/schema/?format=json", timeout=60)
        # Last, those that may revoke the tokens.
        operations = sorted((found.ok() for found in schema.get_all_operations()), key=lambda it: it.method == "delete")
        never_reached = []
        for operation in operations:
            takes_input = operation.path_parameters or operation.query or operation.body
            modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]
            seen = set().union(*(fuzz(operation, mode, [game.gm.token, game.p1.token], known) for mode in modes))
            if min(seen) >= 300:
                never_reached.append(operation.label)
        assert set(never_reached) <= {"DELETE /api/v1/tokens/{id}/"}
        assert "Traceback" not in server.output()
    verify_campaign(game.id)
