import pytest
from hypothesis import given, strategies as st

from engine.money import Currency, Money, parse_money
from engine.phrases import Refused
from engine.presentation.words.language import LANGUAGES, language


@pytest.mark.parametrize(
    "text",
    ["0,40", "0.40", ",4", ".4", "€0.40", "€ 0,4", "0,40€", "40c", "40 C", "0,40 €", "0,40\xa0€",
     " 0.40 euro ", "EUR 0.40", "40 centesimi", "０.４０"],
)  # fmt: skip
def test_forty_cents_as_people_type_it(text):
    assert parse_money(text) == Money(40)


@pytest.mark.parametrize("text", ["2", "2.", "2,00", "€2", "200c"])
def test_a_bare_number_is_euros(text):
    assert parse_money(text) == Money(200)


@pytest.mark.parametrize("text", ["1.000", "1,000", "0.400", "1.000.50", "€2,000"])
def test_what_could_mean_two_things_is_refused_with_the_reason(text):
    with pytest.raises(Refused, match="thousands or decimals"):
        parse_money(text)


@pytest.mark.parametrize(
    "text", ["", "€", ".", "-1", "1e3", "nan", "0.4c", "$2", "1 2", "1 00", "9" * 5000]
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refused, match="not an amount"):
        parse_money(text)


@pytest.mark.parametrize("text", ["0.40", "40c", "€2"])
def test_tokens_are_whole(text):
    with pytest.raises(Refused, match="whole numbers"):
        parse_money(text, Currency.TOKENS)


@given(st.integers(0, 10**9), st.sampled_from(Currency))
def test_what_is_shown_can_be_typed_back(amount, currency):
    assert parse_money(str(Money(amount, currency)), currency) == Money(amount, currency)


@given(st.integers(0, 10**11), st.sampled_from(Currency), st.sampled_from(list(LANGUAGES)))
def test_what_any_language_prints_can_be_typed_back(amount, currency, code):
    money = Money(amount, currency)
    printed = language(code).money(money)
    for typed in (printed, printed.replace(" ", "\u202f"), printed.replace("€", "EUR")):
        assert parse_money(typed, currency) == money


@pytest.mark.parametrize(
    "text",
    ["€2,000.00", "2.000,00\xa0€", "2 000", "2\u202f000,00 €", "2'000", "*€2,000.00*",
     "€2,000.00.", "\u200e2.000,00\u200f €", "`2000`", "+€2,000.00", "200.000c"],
)  # fmt: skip
def test_two_thousand_euros_as_a_chat_passes_them_on(text):
    assert parse_money(text) == Money(200_000)


def test_a_mark_in_tokens_can_only_set_off_thousands():
    assert parse_money("2.000 gettoni", Currency.TOKENS).amount == 2000
