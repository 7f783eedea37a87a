"""Sharène, by Greenstraw: a percentile game of success factors, qualities of result and wound levels."""

from rules.systems.sharene.system import Sharene

SYSTEM = Sharene()
