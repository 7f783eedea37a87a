"""A long SYREGE campaign: played in memory from a fixed seed, then stored in a database."""
