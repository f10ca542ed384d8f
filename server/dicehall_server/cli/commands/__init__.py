"""The subcommands of `dicehall`: each module has a click command named `command`."""
