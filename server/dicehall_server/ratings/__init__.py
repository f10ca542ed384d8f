"""Ratings by result, and the rankings that they give (docs/skill.md)."""
