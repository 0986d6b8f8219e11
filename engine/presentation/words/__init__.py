"""What it takes to say anything: a language, the shapes of lines, and what a game must word."""
