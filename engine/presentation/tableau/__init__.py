"""What lies on the table, for any screen to draw without knowing the game."""
