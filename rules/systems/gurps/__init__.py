"""GURPS Lite, third edition, metric. GURPS is a trademark of Steve Jackson Games; this is unofficial."""

from rules.systems.gurps.system import Gurps

SYSTEM = Gurps()
