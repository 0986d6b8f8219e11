"""What the merchant says for the fun of it. None of it depends on a card that is face down."""

from engine.phrases import phrase

PITCHES = (
    phrase("Roll up, roll up!"),
    phrase("I can smell a winner in here!"),
    phrase("My own mother wanted this one!"),
    phrase("No peeking, and no refunds!"),
    phrase("At this price I am ruining myself!"),
    phrase("All the way from the Indies!"),
    phrase("Fortune favours the bold!"),
    phrase("Do not say I did not warn you!"),
)
"""By lot, round and round."""
LAST_PITCH = phrase("The very last, and then I shut up shop!")

FAREWELLS = {
    1: phrase("Off to bed!"),
    2: phrase("All for one, and none for you!"),
    3: phrase("Sunk in the canal!"),
    4: phrase("The curtain falls!"),
    5: phrase("Nobody is laughing now!"),
    6: phrase("The sauce is burnt!"),
    7: phrase("Gone in a puff of smoke!"),
    8: phrase("Just a fisherman's tale!"),
    9: phrase("Nothing but coal!"),
    10: phrase("All roar and no bite!"),
    11: phrase("Trunk packed, and gone!"),
    12: phrase("Head in the clouds!"),
    13: phrase("Nothing but feathers!"),
    14: phrase("Crowed too soon!"),
    15: phrase("Good night to all!"),
    16: phrase("That was its last song!"),
    17: phrase("Not one life left!"),
    18: phrase("Flown away!"),
    19: phrase("The one that got away!"),
    20: phrase("Too slow for the prize!"),
    21: phrase("Too many roofs, too little luck!"),
    22: phrase("It was built in the air!"),
    23: phrase("Lights out!"),
    24: phrase("The wind has dropped!"),
    25: phrase("It had to fall one day!"),
    26: phrase("Buried in the sand!"),
    27: phrase("Up in smoke!"),
    28: phrase("Lost with all hands!"),
    29: phrase("Nothing but hot air!"),
    30: phrase("End of the line!"),
    31: phrase("Straight to the bottom!"),
    32: phrase("The serenade is over!"),
    33: phrase("Only the grounds are left!"),
    34: phrase("Time is up!"),
    35: phrase("And now it will rain!"),
    36: phrase("It tolls for you!"),
    37: phrase("A total eclipse!"),
    38: phrase("The sun has set!"),
    39: phrase("They were sour anyway!"),
    40: phrase("A toadstool after all!"),
}
"""By card, for whoever loses it."""
