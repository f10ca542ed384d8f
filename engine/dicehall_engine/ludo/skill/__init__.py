"""Skill: what a player's choices gave away, on a scale that the dice do not move (docs/skill.md)."""
