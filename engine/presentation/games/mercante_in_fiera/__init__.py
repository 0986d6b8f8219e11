"""Mercante in fiera, as it is told."""
