"""Scopa and Scopone on a screen."""
