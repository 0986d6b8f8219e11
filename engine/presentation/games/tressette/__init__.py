"""Tressette on a screen."""
