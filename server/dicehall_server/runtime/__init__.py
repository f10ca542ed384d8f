"""What every floor stands on: the clock, tasks, limits, logs and metrics."""
