"""The rules, the records and the hub. No terminal, no socket, no disk."""
