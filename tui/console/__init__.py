"""What a moderator sees: the console, and the commands that it shares with scripts."""
