import pytest

from engine.cards import FRENCH, NEAPOLITAN
from engine.money import Currency, Money
from engine.phrases import phrase, plural
from engine.presentation.words.language import language, language_for

EN, IT = language("en"), language("it")


@pytest.mark.parametrize(
    ("money", "english", "italian"),
    [
        (Money(20), "€0.20", "0,20 €"),
        (Money(-140), "-€1.40", "-1,40 €"),
        (Money(1234567), "€12,345.67", "12.345,67 €"),
        (Money(1, Currency.TOKENS), "1 token", "1 gettone"),
        (Money(0, Currency.TOKENS), "0 tokens", "0 gettoni"),
        (Money(-3, Currency.TOKENS), "-3 tokens", "-3 gettoni"),
    ],
)
def test_money_is_written_as_each_language_writes_it(money, english, italian):
    assert (EN.money(money), IT.money(money)) == (english, italian)


def test_lists_have_their_conjunction():
    assert EN.all_of(["Anna", "Bruno", "Carla"]) == "Anna, Bruno and Carla"
    assert IT.all_of(["Anna", "Bruno", "Carla"]) == "Anna, Bruno e Carla"
    assert (EN.one_of([1, 3]), IT.one_of([1, 3])) == ("1 or 3", "1 o 3")


def test_neapolitan_cards_keep_their_names_and_take_the_right_article():
    assert [EN.neapolitan(card) for card in NEAPOLITAN] == [IT.neapolitan(c) for c in NEAPOLITAN]
    assert EN.the_neapolitan("9c") == "the Cavallo di coppe"
    assert [IT.the_neapolitan(card) for card in ("1d", "5s", "8b")] == [
        "l'Asso di denari",
        "il 5 di spade",
        "il Fante di bastoni",
    ]


def test_french_cards_are_translated():
    cards = ("Ah", "8s", "Qd", "Jc", "10h", "joker")
    assert EN.all_of(map(EN.the_french, cards[:3])) == (
        "the Ace of hearts, the 8 of spades and the Queen of diamonds"
    )
    assert [IT.the_french(card) for card in cards] == [
        "l'Asso di cuori",
        "l'8 di picche",
        "la Donna di quadri",
        "il Fante di fiori",
        "il 10 di cuori",
        "un Jolly",
    ]
    assert len({IT.french(card) for card in FRENCH}) == 53


def test_values_are_rendered_in_the_language_of_the_sentence():
    inner = plural("{n} token", "{n} tokens", 2)
    assert IT.say(phrase("{a} {b}", a=(Money(20), inner), b=7)) == "0,20 € e 2 gettoni 7"


@pytest.mark.parametrize("text", ["{name}", "{0.__class__}", "{", "%s %(x)d", "Joker"])
def test_a_players_text_is_neither_a_template_nor_translated(text):
    assert IT.tr("{name} is back.", name=text).startswith(f"{text} ")
    assert IT.all_of([text, text]) == f"{text} e {text}"


@pytest.mark.parametrize(
    ("env", "code"),
    [
        ({}, None),
        ({"LANG": "it_IT.UTF-8"}, "it"),
        ({"LANG": "it_CH@euro", "LC_ALL": "C.UTF-8"}, "it"),
        ({"LANG": "it_IT", "LC_MESSAGES": "en_US"}, "en"),
        ({"LANG": "POSIX"}, None),
        ({"LANG": "de_DE.UTF-8"}, None),
    ],
)
def test_the_clients_locale_suggests_a_language(env, code):
    assert language_for(env) == code


def test_a_stored_code_that_is_unknown_gets_english():
    assert language("xx") is EN
