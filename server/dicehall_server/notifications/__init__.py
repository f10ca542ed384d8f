"""Telling a player that something waits for them: in the page if they are looking, else by Web Push."""
