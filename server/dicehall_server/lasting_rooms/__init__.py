"""Private rooms beyond their last match: who belongs to them, and their all-time tables."""
