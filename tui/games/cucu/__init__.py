"""Cucù, as it is told and drawn."""
