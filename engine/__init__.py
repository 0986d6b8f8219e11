"""The rules, the records and the hub. No terminal, no socket, no disk.

Public: the names in `__all__` of `games`, `record`, `verify` and `simulate`. All else is private,
the modules inside `games` too, and may change in any release.
"""
