"""Any other game: the GM describes it in the campaign's options. Also the smallest example of a system."""

from rules.systems.freeform.system import Freeform

SYSTEM = Freeform()
