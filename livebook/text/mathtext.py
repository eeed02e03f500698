"""Formulas as plain text, for the places that take no markup: a tab's title, a search result."""

import html
import re
from xml.etree.ElementTree import Element, fromstring

#: The build writes this after each formula.
END = "<!--/math-->"
FORMULA = re.compile(f'<span class="(?:katex|katex-display|tex)">.*?{END}', re.S)
MATHML = re.compile('<math xmlns="[^"]*">(.*?)</math>', re.S)  # not display="block"
LOWERED = dict(
    zip("0123456789+−=(),aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
RAISED = dict(zip("0123456789+−()dijkmnpx⊤′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵈⁱʲᵏᵐⁿᵖˣᵀ′*", strict=True))
ALPHABETS = {
    "double-struck": dict(zip("CENPRZ", "ℂ𝔼ℕℙℝℤ", strict=True)),
    "script": dict(zip("FHLNX", "ℱℋℒ𝒩𝒳", strict=True)),
}
ACCENTS = {"^": "\u0302", "ˉ": "\u0304", "~": "\u0303"}
SPACED = set("=≠<>≤≥≈∈⊂→↦")


def in_words(markup: str) -> str:
    """``markup`` with each formula as one line of text, or as "…" if a line cannot hold it."""
    return FORMULA.sub(lambda formula: html.escape(_spelt(formula[0])), markup)


def _spelt(formula: str) -> str:
    if not (mathml := MATHML.search(formula)):
        return "…"
    try:
        return _line(fromstring(mathml[1]))
    except KeyError:
        return "…"


def _line(element: Element) -> str:
    """Raises KeyError for what it cannot write exactly, such as a fraction."""
    text = (element.text or "").replace("\u2061", "")  # the invisible "applied to"
    match element.tag, [_line(child) for child in element]:
        case "mi", []:
            return ALPHABETS.get(element.get("mathvariant", ""), {}).get(text, text)
        case "mo", []:
            return f" {text} " if text in SPACED else text
        case "mn" | "mtext" | "mspace", []:
            return text
        case "semantics" | "mrow" | "mstyle" | "mo" | "mi", parts:
            return "".join(parts)
        case "msub", [base, low]:
            return base + _moved(low, LOWERED)
        case "msup", [base, high]:
            return base + _moved(high, RAISED)
        case "msubsup", [base, low, high]:
            return base + _moved(low, LOWERED) + _moved(high, RAISED)
        case "mover", [base, accent] if len(base) == 1:
            return base + ACCENTS[accent]
    raise KeyError(element.tag)


def _moved(text: str, letters: dict[str, str]) -> str:
    return "".join(letters[letter] for letter in text.replace(" ", ""))
