"""SYREGE, by Régis Berardet: pools of six-sided dice, 24 levels of difficulty, and growth by crosses."""

from rules.systems.syrege.system import Syrege

SYSTEM = Syrege()
