"""The one place that touches Textual's private parts.

Each workaround has its reason beside it, and tests/tui/internals fails when Textual changes.
"""
