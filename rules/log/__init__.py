"""The log as pure logic: its format, its chain, its dice and its corrections. Nothing here knows a game system."""
