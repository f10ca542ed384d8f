"""`python -m dicehall_server` is the `dicehall` command."""

from dicehall_server.cli import main

if __name__ == "__main__":
    main(prog_name="dicehall")
