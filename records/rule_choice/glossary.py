"""The players' own words, and the switches that they bear on."""

from typing import NamedTuple

from tallyhand.records.rule_choice.presets import SWITCHES
from tallyhand.records.values.spelling import keyword


class Term(NamedTuple):
    spellings: str
    """Divided by spaces, with the usual one first."""
    meaning: str
    switches: str


GLOSSARY = (
    Term("pulya pulka пуля пулька", "the pool, and also a whole game", "target made-contract aid clean-all-pass"),
    Term("gora гора", "the hill of penalties", "scale whist-liability amnesty all-pass-scoring"),
    Term("prikup прикуп", "the talon", "talon-bonus talon-bonus-for-three all-pass-talon leave-talon"),
    Term(
        "raspasy raspasovka распасы распасовка",
        "an all-pass",
        "all-pass-prices all-pass-reset all-pass-exit all-pass-scoring all-pass-talon clean-all-pass amnesty",
    ),
    Term("stalingrad сталинград", "the forced whist at six spades", "six-spades-whist"),
    Term("vist вист", "whist, as a call and as the unit of a balance", "convention whist-liability dealer-whists"),
    Term("polvista полвиста", "a half-whist", "both-pass whist-pass-half"),
    Term("mizer мизер", "misere", "over-misere free-misere"),
    Term("vtemnuyu bomba втемную бомба", "blind play, and the bombs that a blind pass earns", "blind"),
    Term("scopa scope", "a sweep of the table", "last-card-sweep ace"),
    Term("denari ori", "the suit of coins, which is diamonds", "napola napola-limit rebello cappotto"),
    Term("settanta", "the primiera", "primiera primiera-courts"),
    Term("scientifico", "Scopone with ten cards each and none on the table", "layout"),
    Term("asso-pigliatutto pigliatutto", "the ace that takes all", "ace"),
)


def term_of(word: str) -> Term | None:
    return next((term for term in GLOSSARY if keyword(word) in term.spellings.split()), None)


def switches_about(word: str) -> list[str]:
    """Those of a player's word, or else those that have the word in their name or their meaning."""
    if term := term_of(word):
        return term.switches.split()
    sought = f"-{keyword(word)}-"
    return [
        name
        for name, switch in SWITCHES.items()
        if any(sought in f"-{keyword(text)}-" for text in (name, *switch.words, switch.meaning.replace(",", "")))
    ]
