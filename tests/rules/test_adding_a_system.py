"""The example of docs/adding-a-system.md, run as it is written there."""

import re
from fractions import Fraction

import pytest

from rules.log.record import Codec
from tests.rules import test_conformance as conformance
from tests.rules.sentences import ROOT
from tests.rules.table import Rehearsal, Table, refused


@pytest.fixture(scope="module")
def pluck():
    page = ROOT / "docs/adding-a-system.md"
    source = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    namespace = {"__name__": __name__}
    exec(compile(source, str(page), "exec"), namespace)
    return namespace["SYSTEM"]


@pytest.fixture
def table(pluck):
    table = Table(pluck)
    table.create("hero")
    table.create("foe", npc=True)
    return table


def test_a_failure_hurts_and_time_heals(table):
    assert table.odds(character="hero", trait="brawn").success == Fraction(2, 3)
    table.do("check", character="hero", trait="brawn", danger=6, faces="2")
    assert table.sentences[-1] == "Hero tries Brawn against 5: failure."
    with refused("incapacitated"):
        table.do("check", character="hero", trait="wits")
    table.do("pass_time", days=2)
    assert table.sheet("hero")["health"] == {"current": 2, "max": 6}


def test_creation_and_growth_have_their_price(table):
    with refused("over_budget"):
        table.create("giant", {"brawn": 4})
    with refused("not_enough"):
        table.do("advance", character="hero", trait="wits")


def test_its_demo_runs(pluck):
    stage = Rehearsal(pluck)
    pluck.demo(stage)
    assert stage.sheet("nell")["traits"] == {"brawn": 2, "wits": 2}


def test_the_log_can_hold_it(pluck):
    assert {"check", "advance", "award", "call", "undo"} <= Codec(pluck).requests.keys()


def test_it_conforms(pluck, table):
    conformance.test_every_field_has_a_label_in_both_languages(pluck)
    conformance.test_every_key_that_a_field_takes_has_a_vocabulary(pluck)
    conformance.test_the_reference_tables_are_whole_and_worded_in_both_languages(pluck)
    conformance.test_the_layout_leads_to_fields_that_exist(pluck)
    conformance.test_the_stock_sheet_is_legal_and_all_of_it_has_a_place_in_the_layout(table)
    conformance.test_the_odds_of_whatever_can_be_tapped_sum_to_one(table)
    conformance.test_a_called_roll_reads_like_the_check_itself(table)
