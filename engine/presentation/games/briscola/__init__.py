"""Briscola on a screen."""
