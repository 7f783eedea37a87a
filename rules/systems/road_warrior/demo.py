"""The Magpie's Run: three runs across the wastes, each with a chase and a fight."""

import datetime

from rules.stage import Stage, without_conditions
from rules.systems.road_warrior.tables import ABILITIES

CREW = (
    ("rook", "Rook", "male", (16, 13, 14, 10, 12, 9), "machete", {"melee_weapons": 4, "athletics": 3, "survival": 3}),
    ("vesper", "Vesper", "female", (9, 17, 14, 11, 13, 12), "pistol", {"driving": 5, "ranged_weapons": 3, "barter": 2}),
    ("cog", "Old Cog", "male", (10, 13, 12, 16, 14, 8), "crossbow", {"mechanics": 5, "first_aid": 5, "search": 3}),
)
RAIDER = {"sex": "female", "abilities": dict.fromkeys(ABILITIES, 10), "skills": {"melee_weapons": 1, "driving": 2}}
RUNS = (
    ("Water for Tin Town", "Jackal", "quad", "Two hundred litres had to cross the flats, and the Jackals knew it."),
    ("The Refinery", "Torch", "truck", "The crew went in for fuel, and left with the Torches behind them."),
    ("The Green Rumour", "Vulture", "motorbike", "A map promised trees beyond the pass. The Vultures wanted it too."),
)
CAR = "magpie"

Crew = dict[str, int]  # each character's player


def play(stage: Stage) -> None:
    stage.open("The Magpie’s Run", {"hit_locations": True})
    crew: Crew = {}
    for player, (key, name, sex, scores, weapon, skills) in zip(stage.players, CREW, strict=False):
        abilities = dict(zip(ABILITIES, scores, strict=True))
        sheet = {"sex": sex, "abilities": abilities, "skills": skills, "feats": ["toughness", "dodge"]}
        stage.do("create_character", character=key, name=name, player=player, sheet=sheet)
        stage.do("equip", by=player, character=key, weapon=weapon)
        crew[key] = player
    stage.do("create_vehicle", character=CAR, name="The Magpie", model="car", speed=8, visibility="table")
    for number, (title, gang, model, recap) in enumerate(RUNS):
        date = datetime.date(2025, 10, 4) + datetime.timedelta(weeks=2 * number)
        session = stage.do("start_session", title=title, date=date.isoformat(), present=list(crew))
        stage.do("start_adventure", title=title)
        for key in [*crew] * 2:
            skill = stage.pick(("search", "orientation", "survival", "stealth", "barter"))
            stage.do("check", by=crew[key], character=key, skill=skill, difficulty=stage.pick((10, 15)))
        raiders = [_raider(stage, f"{gang} {role}") for role in ("boss", "scout")]
        _chase(stage, raiders[0], f"{gang} {model}", model)
        _fight(stage, crew, raiders)
        _patch_up(stage, crew)
        stage.do("end_adventure", awards={key: stage.pick((1_000, 1_100, 1_200)) for key in crew})
        _spend(stage, crew)
        stage.do("pass_time", days=30)
        stage.do("end_session")
        stage.recap(session, recap)


def _raider(stage: Stage, name: str) -> str:
    return str(stage.result(stage.do("create_character", name=name, npc=True, sheet=RAIDER))["character"])


def _chase(stage: Stage, driver: str, name: str, model: str) -> None:
    pursuer = stage.result(stage.do("create_vehicle", name=name, model=model))["character"]
    stage.do("start_chase", character=pursuer, driver=driver, target=CAR, target_driver="vesper", gap=8)
    for difficulty in (10, 15, 15, 20):
        if stage.result(stage.do("chase_round", character=CAR, difficulty=difficulty))["pursuers"][0]["outcome"]:
            return
    stage.do("end_chase", character=CAR, note="The road runs out.")


def _fight(stage: Stage, crew: Crew, raiders: list[str]) -> None:
    # Three rounds of knives, and only at whoever has most left, cannot kill.
    order = stage.result(stage.do("start_encounter", title="Ambush", characters=[*crew, *raiders]))["order"]
    for _ in range(3):
        for key in order:
            foes = without_conditions(stage, raiders if key in crew else crew)
            if foes and without_conditions(stage, [key]):
                target = max(foes, key=lambda foe: stage.sheet(foe)["hit_points"]["current"])
                stage.do(
                    "attack", by=crew.get(key), character=key, target=target, weapon=None if key in crew else "knife"
                )
        if not without_conditions(stage, raiders):
            break
        stage.do("next_round")
    stage.do("end_encounter")


def _patch_up(stage: Stage, crew: Crew) -> None:
    for key in crew:
        if stage.sheet(key)["conditions"]:
            stage.do("heal", character=key, hit_points=8)
    if not stage.sheet(CAR)["conditions"]:
        stage.do("wound", character=CAR, damage=4, note="Stray blows.", visibility="table")
        stage.do("repair", by=crew["cog"], character="cog", target=CAR)
    if stage.sheet(CAR)["structure"]["current"] < 15:
        stage.do("heal", character=CAR, hit_points=30, note="A week in a friendly garage.", visibility="table")


def _spend(stage: Stage, crew: Crew) -> None:
    for key, player in crew.items():
        sheet = stage.sheet(key)
        for _ in range(sheet["skill_points"]):
            stage.do("advance", by=player, character=key, skill=stage.pick([*sheet["skills"], "vigilance"]))
        if sheet["feat_slots"]:
            stage.do("advance", by=player, character=key, feat=stage.pick(("improved_initiative", "reputation")))
