"""The long demo campaign. Its cast and story are in data/demo.toml; the dice decide the rest."""

from rules.systems.syrege.demo.campaign import play

__all__ = ["play"]
