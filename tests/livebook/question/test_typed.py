"""What people type is read as they mean it; the rest is unreadable, and nothing is run."""

from contextlib import closing

import pytest

from livebook.question.typed import Parser

VARIABLES = [
    {"name": "λ", "low": 0.1, "high": 2, "whole": False},
    {"name": "m", "low": 2, "high": 9, "whole": True},
    {"name": "x'", "low": -1, "high": 1, "whole": False},
]
SPELLINGS = {
    "1/3": [
        "0.33",
        "0,33",
        ".333",
        "0.333...",
        "3^-1",
        "⅓",
        r"\frac{1}{3}",
        "2 ÷ 6",
        "x = 1/3",
        "33.3%",
    ],
    "1/2": ["2^-1", "2**-1", "2⁻¹", "0.5", "0,50", "5e-1", "½", " 1 / 2 "],
    "sqrt(2)": ["sqrt2", "√2", "Sqrt 2", r"\sqrt{2}", "2^.5", "1.41", "np.sqrt(2)", "2/√2"],
    "1 - sqrt(2)": ["1 − √2", "1–sqrt2", "-0.414", "−0,41", "-(√2-1)"],
    "2 * pi": ["2pi", "2π", r"2\pi", "2·π", "6.28", "pi2"],
    "exp(-1/2)": ["e^(-1/2)", "e^-0.5", "1/√e", "exp(−½)", "e^{-1/2}", "0.61"],
    "1234567": ["1,234,567", "1.23e6", "1.234567×10^6"],
    "3/2": ["1½", "1 ½", "a = b = 3/2", r"\frac3{\sqrt 4}", "|1 - 2.5|", "3!/4"],
    "30%": ["30%", "30 %", "30"],
    "exp(3 λ m)": ["E^(3λm)", "(e^λ)³ᵐ"],
    "inf": ["∞", "infinity"],
    "λ * m": ["λm", "lambda m", "m*lam", r"\lambda m", "mλ", "m(λ + 1) - m"],
    "x'^2 / (2 * λ)": ["x′²/(2λ)", "x'x'/2/λ", "0.5 x'^2 / lambda"],
}


@pytest.fixture(scope="module")
def judge():
    def verdict(text, *values):
        has_variables = any("λ" in value for value in values)
        return parser.judge(text, {"values": values, "variables": VARIABLES * has_variables})

    with closing(Parser()) as parser:
        yield verdict


@pytest.mark.parametrize("key", SPELLINGS)
def test_each_spelling_is_right(judge, key):
    assert [text for text in SPELLINGS[key] if judge(text, key) != {"found": 0}] == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("0.35", "1/3"),
        ("-1/3", "1/3"),
        ("33/100", "1/3"),
        ("11.9", "12"),
        ("0.14%", "0.14"),
        ("-2^2", "4"),
        ("0", "1e-5"),
        ("1e-5", "0"),
        ("1/0", "5"),
        ("λ + m", "λ m"),
        ("λ x'", "λ |x'|"),
        ("λ (m - 1)", "λ m"),
    ],
)
def test_another_value_is_wrong(judge, text, key):
    assert judge(text, key) == {"found": -1}


@pytest.mark.parametrize(
    ("text", "shown", "meant"),
    [
        ("λ/2 (m + 1)", "λ/(2m + 2)", "λ(m + 1)/2"),
        ("1/2pi", "pi/2", "1/(2pi)"),
        ("e^-λm", "m exp(-λ)", "exp(-λm)"),
        ("1/λ^1/2", "1/(2λ)", "1/sqrt(λ)"),
        ("1/√2π", "1/(π sqrt(2))", "1/sqrt(2π)"),
    ],
)
def test_what_could_be_bracketed_in_two_ways_is_never_wrong_for_that(judge, text, shown, meant):
    assert judge(text, shown) == {"found": 0}
    assert "two ways" in judge(text, meant, shown)["unmarked"]


@pytest.mark.parametrize(("text", "key"), [("48", "47.63"), ("12", "12.4"), ("48000", "47630.5")])
def test_a_whole_number_that_is_the_key_rounded_is_not_wrong(judge, text, key):
    assert "too rough" in judge(text, key)["unmarked"]


def test_w_stands_for_omega_unless_it_is_a_variable():
    def verdict(text, *names):
        variables = [VARIABLES[0] | {"name": name} for name in names]
        return parser.judge(text, {"values": ["2ω"], "variables": variables})["found"]

    with closing(Parser()) as parser:
        assert verdict("2w", "ω") == verdict("2omega", "ω", "w") == 0
        assert verdict("2w", "ω", "w") == -1


def test_a_known_mistake_is_found_however_it_is_spelt(judge):
    assert judge("0,67", "4/5", "1", "2/3") == {"found": 2}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0.3", "too rough"),
        ("1,333", "could be 1333 or 1.333"),
        ("1 3", "side by side"),
        ("1/", "missing"),
        ("(1/3", "never closed"),
        ("1/3)", "never opened"),
        ("a third", "“a” means nothing"),
        ("sqrt(-1)", "no real value"),
        ("process.exit(1)", "means nothing"),
        ("import('fs')", "means nothing"),
        ("constructor", "means nothing"),
        ("<img src=x>", "means nothing"),
        ("1+" * 500_000, "longer than 200"),
        ("(" * 90 + "1" + ")" * 90, "nested more than 12"),
        ("sqrt " * 30 + "1", "nested more than 12"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_not_marked(judge, text, reason):
    assert reason in judge(text, "1/3")["unmarked"]


@pytest.mark.parametrize("text", ["9^9^9^9^9", "999999999!", "9" + "!" * 150, "-" * 190 + "1"])
def test_a_huge_value_is_merely_wrong(judge, text):
    assert judge(text, "1/3") == {"found": -1}
