"""No input gives a traceback, and no change to a legal record goes unnoticed. `make fuzz` runs these for longer."""

import io
import re

from hypothesis import given
from hypothesis import strategies as st

from tallyhand.cli.commands.score import score_page
from tallyhand.cli.output.text import text_lines
from tallyhand.cli.pages.preference.replay import PreferenceReplay
from tallyhand.cli.pages.replay import Wishes
from tallyhand.cli.pages.scopone.replay import ScoponeReplay
from tallyhand.library.sources import Origin
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.problems import CODES
from tallyhand.records.text.files import records_in
from tallyhand.records.verdict import judge
from tallyhand.rules.preference.contracts import BIDS
from tallyhand.rules.preference.deck import NAMES
from tallyhand.rules.scopone.deck import STANDARD
from tests.records_by_hand import SAMPLES, preference, problems, sample, scopone

TEXTS = [file.read_text(encoding="utf-8") for file in sorted(SAMPLES.glob("*.yaml"))]
WORD = re.compile(r"[\w.+-]+|[^\w\s]")
WORDS = sorted({word for text in TEXTS for word in WORD.findall(text)} | set(DealForm.keys))
CALLS = ["pass", "here", "misere", "blind", "no-talon", *map(str, BIDS)]
ODD = [
    "",
    "[]",
    "{}",
    "~",
    "*a",
    "&a",
    "<<",
    "\n",
    "\t",
    "'",
    "1,5",
    "-1",
    "0",
    "1/0",
    "9" * 15,
    "[[1]]",
    "{a: b}",
    "²",
    "\x85",
]

words = st.sampled_from(WORDS) | st.sampled_from(ODD) | st.text(max_size=4)
values = st.sampled_from(
    ["true", "Anna", "Boris", "Vera", "Gleb", "none", "0", "2", "7S 8S", "[4, 3, 3]", "6S", "misere"]
)


def survives(data):
    for record in records_in(io.BytesIO(data if isinstance(data, bytes) else data.encode()), "fuzz"):
        verdict = judge(record)
        assert verdict.failed or not any(deal.faulty for deal in verdict.score.deals)
        for problem in verdict.problems:
            assert CODES[problem.code].severity == problem.severity
            assert record.line <= problem.line <= record.line + record.text.count("\n")
        if score := verdict.partial:
            replay = ScoponeReplay if score.rules.game == "Scopone" else PreferenceReplay
            views = [replay(score, Origin("fuzz", 1), Wishes(None, True, None, not verdict.failed))]
            for view in views + [score_page(score, Origin("fuzz", 1))] * (not verdict.failed):
                assert view.json()
                assert list(text_lines(view.blocks()))
                assert all(len(row) == len(view.columns) for row in view.rows())


@given(st.binary(max_size=60))
def test_any_bytes(data):
    survives(data)


@given(st.sampled_from(TEXTS), st.lists(st.tuples(st.integers(0, 10**6), words), min_size=1, max_size=3))
def test_samples_with_words_changed(text, changes):
    for place, word in changes:
        found = list(WORD.finditer(text, text.find("game:") + 1))
        spot = found[place % len(found)]
        text = text[: spot.start()] + word + text[spot.end() :]
    survives(text)


@given(
    st.sampled_from(TEXTS), st.lists(st.integers(0, 10**6), max_size=4), st.sampled_from(list(DealForm.keys)), values
)
def test_samples_with_lines_left_out_and_a_key_added(text, places, key, value):
    lines = text.replace("  - hands:", f"  - {key}: {value}\n    hands:").split("\n")
    survives(
        "\n".join(line for number, line in enumerate(lines) if number not in {place % len(lines) for place in places})
    )


@given(
    st.lists(st.dictionaries(st.sampled_from(list(DealForm.keys)), values, max_size=5), max_size=3), st.integers(3, 4)
)
def test_deals_of_any_keys(deals, players):
    usual = {"declarer": "Anna", "contract": "7H", "whisters": "Boris", "tricks": "7"}
    survives(
        preference(
            *(", ".join(f"{key}: {value}" for key, value in (usual | deal).items()) for deal in deals), players=players
        )
    )


@given(st.lists(st.sampled_from(CALLS) | words, max_size=9))
def test_any_auction(calls):
    survives(preference(f"auction: {' '.join(calls)}, contract: 10NT, conceded: true"))


@given(st.lists(st.sampled_from([*STANDARD, "x", "x", ",", ","]) | words, max_size=12))
def test_any_plays(parts):
    survives(scopone(f"table: 7D 2S KH 4C, plays: '{' '.join(parts)}'"))


def changed(text, data, keys, spellings):
    """One word changed within the value of one of the keys, and where it is."""
    spans = [match.span(1) for match in re.finditer(rf"(?:{keys}):((?:.|\n      - )*)", text)]
    spots = [word for span in spans for word in WORD.finditer(text, *span) if word[0] in spellings]
    spot = data.draw(st.sampled_from(spots))
    new = data.draw(st.sampled_from([each for each in spellings if each != spot[0]]))
    place = text.count("\n", 0, spot.start()) + 1, spot.start() - text.rfind("\n", 0, spot.start())
    return text[: spot.start()] + new + text[spot.end() :], place, spot


@given(st.data())
def test_a_changed_preference_card_is_refused_there_unless_it_was_a_legal_play(data):
    original = sample("preference-played")
    text, place, spot = changed(original, data, "plays", NAMES)
    deal = next(
        deal for deal in reversed(judged(original).deals) if original.count("hands:", 0, spot.start()) == deal.number
    )
    before = len(re.findall(r"\w+", original[original.rfind("plays:", 0, spot.start()) + 6 : spot.start()]))
    play = deal.engine.play.restarted()
    for _, card in deal.engine.play.plays[:before]:
        play.play(card)
    was_legal = play.legal() >> NAMES.index(WORD.match(text, spot.start())[0]) & 1
    # A legal card is missing when its own turn comes, so the record is refused then at the latest.
    first = problems(text)[0]
    assert (first.line, first.column) > place if was_legal else (first.line, first.column) == place


@given(st.data())
def test_a_changed_scopone_card_or_capture_is_refused_in_that_play_or_else_was_legal(data):
    original = sample("scopone-played").replace("expect:", "x-expect:")
    text, place, spot = changed(original, data, "plays", STANDARD)
    start = max(text.rfind(", ", 0, spot.start()), text.rfind("- ", 0, spot.start())) + 2
    before = len(re.findall(", |- ", text[text.index("plays:") : start])) - 1
    deal = judged(original).deals[0].engine
    again = deal.restarted()
    for play in deal.moves[:before]:
        again.push(play)
    card, *takes = [STANDARD.index(word) for word in re.match("[^,\n]*", text[start:])[0].split() if word != "x"]
    options = [taken for played, taken in again.legal_moves() if played == card]
    was_legal = sum(1 << each for each in takes) in options if takes else len(options) == 1
    found = problems(text)
    if was_legal:
        assert all((problem.line, problem.column) > place for problem in found)
    else:
        assert (found[0].line, found[0].column - place[1]) in {(place[0], start - spot.start()), (place[0], 0)}


@given(st.data())
def test_a_changed_call_is_still_legal_or_refused_no_earlier(data):
    text, place, _ = changed(sample("preference-played"), data, "auction", CALLS[:3] + CALLS[5:])
    assert all((problem.line, problem.column) >= (place[0], 14) for problem in problems(text))


def judged(text):
    [record] = records_in(io.BytesIO(text.encode()), "sample")
    return judge(record).score
