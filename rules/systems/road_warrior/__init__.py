"""Road Warrior, by Jeepee Online: a light d20 game of wastelands and car chases."""

from rules.systems.road_warrior.system import RoadWarrior

SYSTEM = RoadWarrior()
