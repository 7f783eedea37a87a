def sheet(strength=8, dexterity=8, perception=8, **fields):
    scores = {"strength": strength, "dexterity": dexterity, "perception": perception, "willpower": 8, "intelligence": 8}
    return {"characteristics": scores, **fields}
