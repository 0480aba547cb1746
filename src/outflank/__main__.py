"""`python -m outflank` is the `outflank` command."""

from outflank.hosts.cli.main import main

if __name__ == "__main__":
    main()
