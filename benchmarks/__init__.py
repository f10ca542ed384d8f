"""Each module measures one thing, and says how to run it."""
