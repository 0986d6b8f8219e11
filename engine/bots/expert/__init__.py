"""The level that searches. Nothing outside this folder needs numpy."""
