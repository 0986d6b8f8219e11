"""Kilòro, as it is told and drawn."""
