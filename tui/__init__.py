"""All that a person sees. Private: programs use the `tavolata` command or `engine`."""
