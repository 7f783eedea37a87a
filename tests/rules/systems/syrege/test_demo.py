from rules.systems.syrege import SYSTEM
from tests.rules.table import Rehearsal


def test_the_demo_is_a_long_campaign_that_stops_in_the_thick_of_it():
    stage = Rehearsal("syrege")
    SYSTEM.demo(stage)
    campaign = stage.table.campaign
    assert 2500 <= stage.table.place <= 3500
    assert all((campaign.adventure, campaign.session, campaign.encounter))
    party = [stage.sheet(key) for key in campaign.party]
    assert [member["age_class"] for member in party] == ["adult", "young", "middle_aged", "mature"]
    assert not any("dead" in member["conditions"] for member in party)
    assert stage.sheet("tiago")["skills"]["driving"] == 1
    assert campaign.session.date.isoformat() == "2025-01-10"  # a fortnight apart, whatever the dice
