"""What an operator makes of their server: its name and pages, its notices, and who may play."""
