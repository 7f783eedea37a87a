from rules.systems.road_warrior.tables import ABILITIES


def sheet(**fields):
    abilities = {ability: fields.pop(ability, 10) for ability in ABILITIES}
    return {"sex": "male", "abilities": abilities, **fields}


# The book's own example.
JACK = sheet(
    strength=17,
    dexterity=15,
    perception=12,
    charisma=9,
    skills={"ranged_weapons": 2, "survival": 2}
    | dict.fromkeys(["melee_weapons", "driving", "stealth", "search", "orientation", "first_aid"], 1),
    feats=["improved_initiative", "toughness"],
)
