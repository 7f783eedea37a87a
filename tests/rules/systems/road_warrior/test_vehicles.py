import pytest

from tests.rules.table import refused


@pytest.fixture
def road(table):
    table.do("create_vehicle", name="Car", model="car")
    table.do("create_vehicle", name="Truck", model="truck")
    return table


def chase(road, gap, pursuer="car", quarry="truck", driver="jack"):
    road.do("start_chase", character=pursuer, driver=driver, target=quarry, target_driver="bea", gap=gap)


def drive(road, quarry="truck", **dice):
    return road.do("chase_round", character=quarry, dice={f"driving:{key}": [die] for key, die in dice.items()})


@pytest.mark.parametrize(
    ("model", "figures"),
    {
        "truck": (30, -2, 2),
        "car": (20, 1, 5),
        "motorbike": (10, 5, 10),
        "quad": (15, -1, 8),
        "buggy": (15, 2, 15),
        "autogyro": (10, 3, 10),
    }.items(),
)
def test_the_six_vehicles_have_the_books_figures(table, model, figures):
    made = table.sheet(table.do("create_vehicle", name="4x4", model=model)["character"])
    assert (made["structure"]["max"], made["handling"], made["speed"]) == figures
    assert table.campaign.party == ("jack", "bea")


def test_namesakes_get_keys_of_their_own(road):
    assert road.do("create_vehicle", name="Car", model="car")["character"] == "car-1"
    with refused("exists"):
        road.do("create_vehicle", name="Car", model="car", character="jack")


def test_handling_adds_to_a_check_at_the_wheel(road):
    assert road.do("check", character="jack", skill="driving", vehicle="truck", dice={"check": [10]})["total"] == 11


def test_a_vehicle_breaks_down_at_half_its_structure_and_is_wrecked_at_none(road):
    for damage, conditions in ((9, []), (1, ["broken_down"]), (10, ["wrecked"])):
        road.do("wound", character="car", damage=damage)
        assert road.sheet("car")["conditions"] == conditions
    with refused("incapacitated"):
        road.do("check", character="jack", skill="driving", vehicle="car")
    with refused("incapacitated"):
        road.do("repair", character="jack", target="car")


def test_a_vehicle_is_shot_at_and_repaired(road):
    road.do("attack", character="jack", target="car", weapon="rifle", dice={"attack": [7], "damage": [6, 6]})
    assert not road.do("repair", character="jack", target="car", dice={"check": [14]})["success"]
    road.do("repair", character="jack", target="car", dice={"check": [15], "repair": [3]})
    assert (road.sheet("car")["structure"]["current"], road.sheet("car")["conditions"]) == (11, [])
    road.do("adjust", character="car", changes={"structure": {"current": 18}}, reason="A garage")
    assert road.sheet("car")["structure"] == {"current": 18, "max": 20}


def test_a_vehicle_is_not_a_person(road):
    with refused("invalid"):
        road.do("check", character="car", skill="driving")
    with refused("invalid") as caught:
        road.do("repair", character="jack", target="bea")
    assert caught.value.text.render("en") == "Bea is not a vehicle."
    road.do("start_encounter", characters=["car", "jack"], dice={"initiative:jack": [1]})
    assert road.do("next_turn")["turn"] == "jack"


def test_a_car_twice_as_fast_as_a_truck_closes_two_squares_a_round(road):
    road.do("adjust", character="car", changes={"speed": 4}, reason="The book's example")
    chase(road, 4)
    assert drive(road, truck=15, car=15)["pursuers"][0]["outcome"] is None
    assert road.sheet("truck")["pursuers"] == {"car": 2}
    assert drive(road, truck=15, car=15)["pursuers"][0]["outcome"] == "caught"
    with refused("not_now"):
        drive(road)


@pytest.mark.parametrize(("die", "squares"), [(5, 2), (6, 5), (20, 7)])
def test_the_driving_check_sets_the_pace(road, die, squares):
    chase(road, 20)
    assert drive(road, truck=15, car=die)["pursuers"][0]["squares"] == squares


def test_a_copy_made_in_mid_chase_has_no_driver_and_no_pursuer(road):
    chase(road, 10)
    road.do("copy_character", character="truck")
    assert (road.sheet("truck-1")["driver"], road.sheet("truck-1")["pursuers"]) == (None, {})
    assert (road.sheet("truck")["driver"], road.sheet("truck")["pursuers"]) == ("bea", {"car": 10})


def test_a_fumble_is_a_crash(road):
    chase(road, 20)
    road.do("chase_round", character="truck", dice={"driving:truck": [15], "driving:car": [1], "crash:car": [4]})
    assert (road.sheet("car")["structure"]["current"], road.sheet("truck")["pursuers"]) == (16, {"car": 22})


def test_each_pursuer_has_its_own_gap_and_a_breakdown_is_left_behind(road):
    road.do("create_vehicle", name="Quad", model="quad")
    chase(road, 48)
    road.create("cy")
    chase(road, 30, "quad", driver="cy")
    road.do("wound", character="car", damage=10)
    assert [move["outcome"] for move in drive(road, truck=15, quad=15)["pursuers"]] == ["escaped", None]
    assert road.sheet("truck")["pursuers"] == {"quad": 24}
    road.do("end_chase", character="truck")
    assert road.sheet("truck")["pursuers"] == {}


def test_a_vehicle_stops_until_someone_replaces_a_fallen_driver(road):
    chase(road, 20)
    road.do("wound", character="bea", damage=9)
    assert drive(road, car=15)["quarry"]["squares"] == 0
    road.create("cy")
    road.do("take_wheel", character="cy", target="truck")
    assert drive(road, truck=15, car=15)["quarry"]["squares"] == 2


def test_nobody_drives_two_vehicles_in_one_chase(road):
    road.do("create_vehicle", name="Quad", model="quad")
    chase(road, 20)
    with refused("invalid"):
        chase(road, 20, "quad", driver="jack")
    road.do("take_wheel", character="jack", target="truck")
    with refused("invalid"):
        drive(road, truck=15, car=15)
    road.do("wound", character="car", damage=10)
    assert drive(road, truck=15)["quarry"]["squares"] == 2


@pytest.mark.parametrize(
    ("truck", "car", "sentence"),
    [
        (5, 15, "Truck moves 1 square (failure). Car moves 5 squares (success) and gains 4."),
        (15, 5, "Truck moves 2 squares (success). Car moves 2 squares (failure) and keeps pace."),
        (20, 5, "Truck moves 3 squares (critical success). Car moves 2 squares (failure) and loses 1."),
    ],
)
def test_a_round_tells_who_gains_ground(road, truck, car, sentence):
    chase(road, 20)
    drive(road, truck=truck, car=car)
    assert road.sentences[-1] == sentence


def test_the_audit_of_a_round_goes_from_speed_to_squares(road):
    chase(road, 20)
    drive(road, truck=15, car=5)
    assert "Car: speed 5 × 0.5, rounded down: 2 squares." in road.steps
