"""What makes a server safe to open to strangers: names, blocks, reports, and the work of its staff."""
