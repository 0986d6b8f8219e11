"""The Smorfia: what each number stands for in Naples. It is folk lore, and spellings vary.

Those in Italian stand in for meanings that are indecent or unkind.
"""

from engine.phrases import phrase
from engine.presentation.words.language import Language

# Where a name needs no explaining in some language, its translation is the name itself.
_SMORFIA = {
    1: ("L'Italia", phrase("Italy")),
    2: ("'A piccerella", phrase("the little girl")),
    3: ("'A jatta", phrase("the cat")),
    4: ("'O puorco", phrase("the pig")),
    5: ("'A mano", phrase("the hand")),
    6: ("La luna", phrase("the moon")),
    7: ("'O vaso", phrase("the vase")),
    8: ("'A Maronna", phrase("the Madonna")),
    9: ("'A figliata", phrase("the brood")),
    10: ("'E fasule", phrase("the beans")),
    11: ("'E suricille", phrase("the mice")),
    12: ("'O surdato", phrase("the soldier")),
    13: ("Sant'Antonio", phrase("Saint Anthony")),
    14: ("'O 'mbriaco", phrase("the drunk")),
    15: ("'O guaglione", phrase("the boy")),
    16: ("La fortuna", phrase("good luck")),
    17: ("'A disgrazia", phrase("bad luck")),
    18: ("'O sanghe", phrase("blood")),
    19: ("'A resata", phrase("laughter")),
    20: ("'A festa", phrase("the party")),
    21: ("La bella signora", phrase("the fine lady")),
    22: ("Il mattacchione", phrase("the joker")),
    23: ("Il buffone", phrase("the clown")),
    24: ("'E guardie", phrase("the guards")),
    25: ("Natale", phrase("Christmas")),
    26: ("Nanninella", phrase("little Anna")),
    27: ("Il vasino", phrase("the potty")),
    28: ("La balia", phrase("the nurse")),
    29: ("Il papà", phrase("the father")),
    30: ("Il tenente", phrase("the lieutenant")),
    31: ("'O padrone 'e casa", phrase("the landlord")),
    32: ("'O capitone", phrase("the eel")),
    33: ("Ll'anne 'e Cristo", phrase("the years of Christ")),
    34: ("'A capa", phrase("the head")),
    35: ("Ll'aucielluzzo", phrase("the little bird")),
    36: ("'E castagnelle", phrase("the castanets")),
    37: ("'O monaco", phrase("the monk")),
    38: ("'E mazzate", phrase("the beating")),
    39: ("La fune", phrase("the rope")),
    40: ("La noia", phrase("boredom")),
    41: ("'O curtiello", phrase("the knife")),
    42: ("'O cafè", phrase("coffee")),
    43: ("La signora al balcone", phrase("the lady on the balcony")),
    44: ("'E cancelle", phrase("the prison bars")),
    45: ("'O vino buono", phrase("good wine")),
    46: ("'E denare", phrase("money")),
    47: ("'O muorto", phrase("the dead man")),
    48: ("'O muorto che parla", phrase("the dead man who speaks")),
    49: ("'O piezzo 'e carne", phrase("the piece of meat")),
    50: ("'O pane", phrase("bread")),
    51: ("'O ciardino", phrase("the garden")),
    52: ("'A mamma", phrase("mother")),
    53: ("'O viecchio", phrase("the old man")),
    54: ("'O cappiello", phrase("the hat")),
    55: ("'A museca", phrase("music")),
    56: ("'A caruta", phrase("the fall")),
    57: ("Il portafortuna", phrase("the lucky charm")),
    58: ("'O paccotto", phrase("the parcel")),
    59: ("'E pile", phrase("hairs")),
    60: ("'O lamiento", phrase("the lament")),
    61: ("'O cacciatore", phrase("the hunter")),
    62: ("Il giallo", phrase("the whodunit")),
    63: ("'A sposa", phrase("the bride")),
    64: ("'A sciammeria", phrase("the tailcoat")),
    65: ("'O chianto", phrase("weeping")),
    66: ("Le due signorine", phrase("the two misses")),
    67: ("La chitarra", phrase("the guitar")),
    68: ("'A zuppa cotta", phrase("cooked soup")),
    69: ("Sott'e 'ncoppa", phrase("upside down")),
    70: ("'O palazzo", phrase("the palace")),
    71: ("Il furfante", phrase("the rascal")),
    72: ("'A maraviglia", phrase("wonder")),
    73: ("'O spitale", phrase("the hospital")),
    74: ("'A grotta", phrase("the cave")),
    75: ("Pulecenella", phrase("Pulcinella")),
    76: ("'A funtana", phrase("the fountain")),
    77: ("'E riavulille", phrase("the little devils")),
    78: ("La bella ragazza", phrase("the pretty girl")),
    79: ("'O mariuolo", phrase("the thief")),
    80: ("'A vocca", phrase("the mouth")),
    81: ("'E sciure", phrase("flowers")),
    82: ("'A tavula 'mbandita", phrase("the laid table")),
    83: ("'O maletiempo", phrase("bad weather")),
    84: ("'A chiesa", phrase("the church")),
    85: ("Ll'aneme d''o priatorio", phrase("the souls in purgatory")),
    86: ("'A puteca", phrase("the shop")),
    87: ("'E perucchie", phrase("lice")),
    88: ("'E casecavalle", phrase("caciocavallo cheeses")),
    89: ("'A vecchia", phrase("the old woman")),
    90: ("'A paura", phrase("fear")),
}


def smorfia_name(number: int) -> str:
    return _SMORFIA[number][0]


def meaning(number: int, lang: Language) -> str:
    """Empty where the name says it already."""
    name, gloss = _SMORFIA[number]
    return "" if (said := lang.say(gloss)) == name else said


def name_and_meaning(number: int, lang: Language) -> str:
    return ", ".join(filter(None, (smorfia_name(number), meaning(number, lang))))
