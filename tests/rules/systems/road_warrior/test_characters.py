import pytest

from tests.rules.systems.road_warrior.cast import JACK, sheet
from tests.rules.table import Rehearsal, refused


def finish_adventure(table, **awards):
    table.do("start_adventure", title="T")
    table.do("end_adventure", awards=awards)


def test_jack_maddux_comes_out_as_in_the_book(table):
    jack = table.sheet("jack")
    assert (jack["hit_points"]["max"], jack["defence"], jack["initiative"], jack["pending"]) == (13, 12, 6, [])
    assert list(jack["bonuses"].values()) == [3, 2, 0, 0, 1, -1]
    assert list(jack["skill_scores"].values())[:8] == [4, 4, 3, 3, 2, 2, 1, 2]


def test_women_have_two_hit_points_fewer_unless_the_table_says_otherwise(table):
    assert table.sheet("bea")["hit_points"]["max"] == 9
    table.do("set_options", options={"equal_hit_points": True})
    assert table.sheet("bea")["hit_points"]["max"] == 11


@pytest.mark.parametrize(
    ("code", "new"),
    [
        ("out_of_range", sheet(strength=19)),
        ("out_of_range", sheet(charisma=2)),
        ("out_of_range", sheet(dexterity=12, feats=["dodge"])),
        ("out_of_range", sheet(level=2)),
        ("over_budget", sheet(intelligence=9, skills={"driving": 10})),
        ("over_budget", {**JACK, "feats": ["dodge", "toughness", "reputation"]}),
        ("over_budget", {"sex": "male", "skills": {"driving": 7}}),
        ("exists", sheet(feats=["toughness", "toughness"])),
        ("unknown", sheet(skills={"sorcery": 1})),
        ("unknown", sheet(feats=["flight"])),
    ],
)
def test_creation_has_limits(table, code, new):
    with refused(code):
        table.create("c", new)


def test_rolled_abilities_keep_three_dice_of_four_and_leave_points_to_spend(table):
    faces = [1, 2, 3, 4, 6, 6, 6, 1, 1, 1, 1, 1, 5, 5, 5, 5, 4, 4, 4, 2, 3, 3, 4, 1]
    new = {"sex": "male", "priorities": ["intelligence"], "skills": {"driving": 6}}
    made = table.create("c", new, dice={"abilities": faces})
    assert list(made["abilities"].values()) == [9, 3, 15, 18, 12, 10]
    assert [(item["kind"], item["amount"]) for item in made["pending"]] == [("skill_points", 8), ("feat_slots", 2)]


def test_a_veteran_has_the_hit_points_and_experience_of_their_level(table):
    made = table.create("c", sheet(constitution=20, level=3), veteran=True)
    assert (made["hit_points"]["max"], made["experience"]) == (31, {"earned": 3000})


def test_the_job_raises_levels_at_their_thresholds(table):
    for award, expected in ((999, (1, 13, 0, 0)), (1, (2, 16, 2, 0)), (5000, (4, 22, 6, 1))):
        finish_adventure(table, jack=award)
        jack = table.sheet("jack")
        assert (jack["level"], jack["hit_points"]["max"], jack["skill_points"], jack["feat_slots"]) == expected


def test_a_level_gives_at_least_one_of_each(table):
    table.create("c", sheet(constitution=3, intelligence=3), veteran=True)
    table.do("award", character="c", experience=1000)
    finish_adventure(table, c=0)
    assert (table.sheet("c")["hit_points"]["max"], table.sheet("c")["skill_points"]) == (7, 1)


def test_advancing_spends_what_levels_gave(table):
    with refused("not_enough"):
        table.do("advance", character="jack", skill="driving")
    finish_adventure(table, jack=3000, bea=3000)
    table.do("advance", character="jack", skill="driving")
    table.do("advance", character="jack", feat="dodge")
    jack = table.sheet("jack")
    assert (jack["skill_scores"]["driving"], jack["defence"], jack["skill_points"]) == (4, 13, 3)
    for code, key, feat in (
        ("not_enough", "jack", "reputation"),
        ("exists", "jack", "dodge"),
        ("out_of_range", "bea", "dodge"),
    ):
        with refused(code):
            table.do("advance", character=key, feat=feat)


def test_a_sheet_survives_the_withdrawal_of_house_rows(table):
    table.do("set_options", options={"skills": {"song": {"ability": "charisma"}}, "feats": {"big": {"hit_points": 5}}})
    assert table.create("c", sheet(skills={"song": 2}, feats=["big"]))["hit_points"]["max"] == 15
    table.do("set_options", options={"skills": {"song": None}, "feats": {"big": None}})
    assert table.sheet("c")["hit_points"]["max"] == 10


def test_the_demo_takes_its_crew_to_the_third_level(table):
    stage = Rehearsal("road_warrior")
    table.system.demo(stage)
    assert 100 <= stage.table.place <= 200
    assert stage.sheet("vesper")["level"] == 3
