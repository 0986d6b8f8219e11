"""The subcommands of `tavolata`. Each docstring is its `--help`."""
