"""The characters of the book's examples."""

from tests.rules.table import Table

NAMES = ("spirit", "physique", "senses", "theory", "practice")


def sheet(age_class="young", scores=(3, 3, 3, 3, 3), skills=None, **more):
    return {
        "age_class": age_class,
        "characteristics": dict(zip(NAMES, scores, strict=True)),
        "skills": skills or {},
        **more,
    }


def young_jo(age=None, **options):
    table = Table("syrege", **options)
    skills = {"driving": 4, "shooting": 3, "persuasion": 2, "strength": 2, "agility": 3, "tinkering": 5}
    table.create("jo", sheet(skills=skills), age=age)
    return table


def battlefield(skills=None, armour="bulletproof_vest", orc_armour="boiled_leather", **options):
    """Jo has 7 hit points and 12 fatigue; the orcs a to d have 9 and 11."""
    table = Table("syrege", **options)
    skills = {"strength": 5, "agility": 3, "melee_weapons": 3, "shooting": 3, "hand_to_hand": 3} | (skills or {})
    table.create("jo", sheet("adult", (2, 5, 3, 3, 3), skills, armour=armour, weapon="short_sword"), veteran=True)
    orc = sheet(
        "adult", (5, 4, 2, 1, 1), {"strength": 2, "agility": 2, "melee_weapons": 3}, armour=orc_armour, weapon="dagger"
    )
    for key in "abcd":
        table.create(key, orc, npc=True, veteran=True)
    return table


def has(found, **expected):
    """Maps are compared in part."""
    for name, value in expected.items():
        if isinstance(value, dict) and value:
            has(found[name], **value)
        else:
            assert found[name] == value, f"{name}: {found[name]!r}, not {value!r}"


def owed(table, key="jo"):
    return [item["kind"] for item in table.sheet(key)["pending"]]
