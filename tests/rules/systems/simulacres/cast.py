from rules.systems.simulacres.creation import STOCK_SHEET


def sheet(scores=None, **fields):
    return {"characteristics": STOCK_SHEET["characteristics"] | (scores or {}), **fields}
