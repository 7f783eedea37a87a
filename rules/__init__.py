"""The rules engine. It has no Django, no clock and no randomness: dice are an argument."""
