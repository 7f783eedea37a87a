"""Simulacres X, by Pierre Rosenthal: 2d10 under a characteristic plus a talent, where the margin does the rest."""

from rules.systems.simulacres.system import Simulacres

SYSTEM = Simulacres()
