"""A true deal, put into words in many ways, is read back as that deal or asked about, and never as another."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyhand.records.lines.words import AmbiguousError, IncompleteError
from tests.records.lines_of import figures_of, outcome
from tests.records_by_hand import scored

RUSSIAN = {
    "names": ["Аня", "Борис", "Вера"],
    "levels": ["{0}", "{0}", "{1}"],
    "numbers": "ноль одну две три четыре пять шесть семь восемь девять десять",
    "strains": {"S": "п| пик", "C": "т| треф| крести", "D": "б| бубей", "H": "ч| червей", "NT": "бк| без козыря| без"},
    "declares": ["{0} {1}", "{0} играет {1}", "{1} {0}", "играет {0} {1}"],
    "took": ["{0}", "берёт {0}", "{0} взяток"],
    "down": ["без {0}", "-{0}", "минус {0}"],
    "made": ["своя", "=", "ровно"],
    "whists": ["{0}", "вист {0}", "{0} вист", "вистует {0}", "{0} вистует"],
    "passes": ["", "", "пас {0}", "{0} пас", "{0} пасует"],
    "whists with": ["{0} {1}", "{0} берёт {1}", "вист {0} {1}", "{1} {0}"],
    "all-pass": ["расп", "распасы", "распасовка"],
}
ENGLISH = {
    "names": ["Anna", "Boris", "Vera"],
    "levels": ["{0}", "{0}", "{1}"],
    "numbers": "zero one two three four five six seven eight nine ten",
    "strains": {"S": "S| spades", "C": "c| clubs", "D": "♦| diamonds", "H": "H| hearts", "NT": "NT| no trumps"},
    "declares": ["{0} {1}", "{0} plays {1}", "{1} by {0}"],
    "took": ["{0}", "took {0}", "{0} tricks"],
    "down": ["down {0}", "-{0}", "{0} down"],
    "made": ["made", "="],
    "whists": ["{0}", "{0} whists", "whist {0}", "against {0}"],
    "passes": ["", "", "pass {0}", "{0} passes"],
    "whists with": ["{0} {1}", "{0} took {1}", "{0} whists with {1}", "{1} {0}"],
    "all-pass": ["all-pass", "all pass"],
}


def joined(rng, phrases):
    comma = rng.choice([" ", ", "])
    line = comma.join(filter(None, phrases))
    return rng.choice([line, line.lower(), line.replace("ё", "е").replace("ò", "o")])


def worded_preference(rng):
    """A record with no deals, the keys of a deal, and a line for it."""
    words = rng.choice([RUSSIAN, ENGLISH])
    record = f"game: preference\nplayers: [{', '.join(words['names'])}]\nrules: sochi\ndeals:\n"

    def say(kind, *values):
        return rng.choice(words[kind]).format(*values)

    def number(value):
        return rng.choice([value, value, words["numbers"].split()[value]])

    names, level, strain = (
        rng.sample(words["names"], 3),
        rng.choice([6, 6, 7, 8, 9]),
        rng.choice([*"SCDH", "NT"]),
    )
    own = max(0, min(10, level + rng.choice([0, 0, 0, 1, -1, -1, -2, -3, -7])))
    tricks = dict(zip(names, (own, first := rng.randint(0, 10 - own), 10 - own - first), strict=True))
    if rng.random() < 0.15:
        order = rng.choice(["{0} {1}", "{1} {0}"])
        said = [order.format(name, number(taken)) for name, taken in tricks.items()]
        return record, f"contract: all-pass, tricks: {tricks}", joined(rng, [say("all-pass"), *said])
    suit = rng.choice(words["strains"][strain].split("|"))
    contract = f"{number(level) if suit[0] == ' ' else level}{suit}"
    head, keys = say("declares", names[0], contract), f"declarer: {names[0]}, contract: {level}{strain}"
    ended = say("took", number(own))
    if own <= level and rng.random() < 0.6:
        ended = say("down", level - own) if own < level else say("made")
    if rng.random() < 0.4:
        form = rng.choice(words["whists with"])
        both = [form.format(name, number(tricks[name])) for name in names[1:]]
        keys += f", whisters: [{names[1]}, {names[2]}], tricks: {tricks}"
        return record, keys, joined(rng, [f"{head} {rng.choice(['', ended])}".strip(), *both])
    answers = rng.sample([say("whists", names[1]), say("passes", names[2])], 2)
    return record, f"{keys}, whisters: {names[1]}, tricks: {own}", joined(rng, [f"{head} {ended}", *answers])


POINTS = {"cards": "carte lunga cards", "diamonds": "denari ori diamonds", "settebello": "settebello"}
POINTS |= {"primiera": "primiera settanta"}


def worded_scopone(rng):
    record, sides = "game: scopone\nplayers: [Gennaro, Ciro, Totò, Peppe]\ndeals:\n", ("Gennaro Totò", "Ciro Peppe")

    def name(side):
        return rng.choice(sides[side].split())

    if rng.random() < 0.2:
        points = rng.randint(1, 5), rng.randint(1, 3)
        forms = ["{0} {1}", "{0} a {1}", "{0}-{1}", "{2} {0} {3} {1}", "{3} {1}, {2} {0}", "{1} a {3} e {0} a {2}"]
        return record, f"points: {list(points)}", rng.choice(forms).format(*points, name(0), name(1))
    figures = {"cards": (rng.randint(16, 24), 40), "diamonds": (rng.randint(3, 7), 10)}
    winners = {key: int(rng.random() < 0.5) for key in POINTS}
    winners |= {key: None if 2 * own == whole else int(2 * own < whole) for key, (own, whole) in figures.items()}
    by_winner = rng.choice(["{0} {1}", "{0} a {1}", "{1} {0}"])
    by_figure = rng.choice([None, None, "{0} {1} a {2}", "{0} {4} {2}", "{0} {3} {1}", "{0} {1}", "{1} {0}"])
    said = []
    for key, spellings in POINTS.items():
        word, winner = rng.choice(spellings.split()), winners[key]
        if by_figure and key in figures:
            own, whole = figures[key]
            said.append(by_figure.format(word, own, whole - own, name(0), name(1)))
        else:
            said.append(f"{word} pari" if winner is None else by_winner.format(word, name(winner)))
    sweeps = rng.randint(0, 2), rng.randint(0, 2)
    forms = ["scope {0} {1}", "scope {0} a {1}", "scope {2} {0} {3} {1}", "{0} scope {2}, {1} scope {3}"]
    said.append(rng.choice(forms).format(*sweeps, name(0), name(1)))
    counts = {key: "tie" if winner is None else sides[winner].split()[0] for key, winner in winners.items()}
    return record, f"counts: {counts}, sweeps: {list(sweeps)}", joined(rng, said)


def is_accepted(record, keys, line):
    """It fails if the line is misread, refused for another cause, or asked about without the true deal."""
    meant = figures_of(scored(f"{record}  - {{{keys}}}"))
    try:
        assert outcome(record, line) == meant, line
    except AmbiguousError as error:
        assert meant in list(outcomes(record, error.readings)), line  # noqa: PT017
        return False
    return True


def outcomes(record, readings):
    """Each is a line of one meaning, though it may lack something."""
    for reading in readings:
        try:
            yield outcome(record, reading)
        except IncompleteError:
            continue


@pytest.mark.parametrize("worded", [worded_preference, worded_scopone])
@settings(max_examples=300)
@given(seed=st.integers(0, 2**32))
def test_no_wording_of_a_deal_is_read_as_another(worded, seed):
    is_accepted(*worded(Random(seed)))


@pytest.mark.parametrize("worded", [worded_preference, worded_scopone])
def test_asking_is_not_the_rule(worded):
    assert sum(is_accepted(*worded(Random(seed))) for seed in range(200)) > 150
