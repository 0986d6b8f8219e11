"""The process. Private: programs use the `tavolata` command or `engine`."""
