"""What the games that are played from the hand share on a screen."""
