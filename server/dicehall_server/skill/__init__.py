"""Skill on the server: finished Ludo matches are scored in the background (docs/skill.md)."""
