"""Saltacavallo, as it is told and drawn."""
