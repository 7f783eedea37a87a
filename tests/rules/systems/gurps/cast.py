"""Short ways to seat GURPS characters and to spell out dice."""

from tests.rules.table import Table


def sheet(st=10, dx=10, iq=10, ht=10, **rest):
    return {"attributes": {"st": st, "dx": dx, "iq": iq, "ht": ht}, **rest}


def table_of(options=None, **sheets):
    table = Table("gurps", **(options or {}))
    for key, held in sheets.items():
        table.create(key, held, veteran=True)
    return table


def faces(*totals):
    """Three dice for each total."""
    return [(total + die) // 3 for total in totals for die in range(3)]


def dice(damage=None, **totals):
    thrown = {purpose: faces(*([held] if isinstance(held, int) else held)) for purpose, held in totals.items()}
    return thrown | ({"damage": damage} if damage else {})


def owed(table, key):
    return [item["kind"] for item in table.sheet(key)["pending"]]
