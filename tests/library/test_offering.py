"""Whatever is picked among the offers must lead to a deal that can be written."""

from random import Random

import pytest

from tallyhand.library.keeping import Keeper
from tallyhand.library.language import LANGUAGES, language_named
from tallyhand.library.offering import offer

THREE, FOUR = "players: [Anna, Boris, Vera]", "players: [Аня, 'Di Maio', pass, '<b>\"x\"']"
HEADS = [
    f"game: preference\n{FOUR}\nrules: sochi\ndeals:\n",
    f"game: preference\n{THREE}\nrules: {{preset: leningrad, whist-pass-half: true}}\ndeals:\n",
    f"game: preference\n{FOUR}\ndeals:\n",
    f"game: preference\n{FOUR}\nfirst-half: []\n",
    "game: scopone\ntarget: 99\ndeals:\n",
    "game: scopone\nplayers: [Ed, tie]\nrules: {target: 99, napola: true, rebello: true}\ndeals:\n",
]


@pytest.fixture
def keeper(tmp_path):
    def of(text):
        (file := tmp_path / "game.yaml").write_text(text, "utf-8")
        return Keeper(str(file), None)

    return of


def labels(keeper, line):
    offered = offer(keeper, keeper.read(), line, language_named("en"))
    return [each.label for each in offered.choices], [each.label for menu in offered.menus for each in menu.choices]


@pytest.mark.parametrize(("seed", "head"), list(enumerate(HEADS)))
def test_every_way_through_the_offers_ends_in_a_deal(keeper, seed, head):
    table, chance = keeper(head), Random(seed)
    for code in LANGUAGES * 2:
        line = ""
        while not (offered := offer(table, table.read(), line, language_named(code))).done:
            assert offered.choices, (line, offered)
            assert "more than one way" not in offered.question, line
            more = [each for menu in offered.menus for each in menu.choices] if line else []
            line = chance.choice(more if more and chance.random() < 0.3 else offered.choices).words
        assert table.do(line).step.kept.text == offered.done.step.kept.text
    assert len(table.read().score.deals) == 6


def test_only_what_the_rules_allow_is_offered(keeper):
    four = "players: [Anna, Boris, Vera, Gleb]"
    table = keeper(f"game: preference\n{four}\nrules: {{preset: sochi, all-pass-exit: [7, 8]}}\ndeals:\n")
    assert labels(table, "")[0] == ["Anna", "Boris", "Vera", "all-pass"]
    assert "A new player" not in labels(table, "")[1]
    assert labels(table, "Anna 6H")[0] == ["Boris", "Vera", "both", "none", "Vera: half-whist"]
    assert labels(table, "Anna 8H")[0] == ["Boris", "Vera", "both", "none"]
    assert "Blind" not in labels(table, "Anna 6H")[1]
    assert labels(table, "Anna 6H 7 both")[0] == ["0", "1", "2", "3"]
    table.do("all-pass 3 3 4")
    assert labels(table, "Boris plays")[0][:2] == ["7S", "7C"]
    assert labels(table, "fix 1 Boris plays")[0][:2] == ["6S", "6C"]


def test_the_first_half_offers_what_is_owed_and_the_half_time_only_an_all_pass(keeper):
    table = keeper(f"game: preference\n{THREE}\nfirst-half: []\n")
    for contract in ("6S", "7S", "8S", "9S", "10S", "misere"):
        assert labels(table, "")[0][0] == contract
        for _ in range(3):
            table.do(f"{contract} 10")
    assert offer(table, table.read(), "", language_named("en")).choices[3].words == "all-pass, Anna 3"
