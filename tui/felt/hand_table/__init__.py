"""The felt of any game whose cards are played from the hand, drawn from its tableau."""
