"""One person at one screen: what they have been shown, and what they may be asked."""
