"""Scopone as a table writes it down: sides, points, winners' names and adjustments."""

import json

import pytest

import tallyhand
from tallyhand.scopone import Game
from tests.records_by_hand import codes, marked, problems, sample, scopone, scored

SHEET = """\
game: scopone
players: [Noi, Loro]
start: [4, 1]
deals:
  - points: [1, 4]
  - {adjust: {points: {Noi: -2}}, note: misdeal}
  - {counts: {carte: Loro, denari: pari, settebello: Noi, primiera: [75, 78]}, scope: [1, 0], dealer: Noi}
"""
PILE = "piles: {South: 7S 7H 6D 5C AD 2D 3D 4D KD AS}"
WINNERS = "counts: {cards: South, diamonds: South, settebello: South, primiera: South}"


def test_a_sheet_adds_up_from_its_start():
    score = scored(SHEET)
    assert (score.points, score.sides, len(score.deals)) == ((5, 7), (("Noi",), ("Loro",)), 2)


def test_an_adjustment_does_not_move_the_dealer_or_count_as_a_deal():
    assert problems(SHEET) == []
    assert codes(SHEET.replace("dealer: Noi", "dealer: Loro")) == ["out-of-turn"]
    assert not scored(SHEET + "rules: {length: 3}").finished
    assert [each.deal for each in problems(SHEET.replace("-2", "x").replace("75", "5"))] == [None, 2]


def test_a_side_deals_every_other_time():
    deals = "".join(f"  - {{dealer: {side}, points: [1, 1]}}\n" for side in ("Noi", "Loro") * 3)
    assert problems(f"game: scopone\nplayers: [Noi, Loro]\ndeals:\n{deals}") == []


@pytest.mark.parametrize(
    ("deal", "rules", "found"),
    [
        ("points: [30, 0]", "", "impossible-count"),
        ("points: [1, 2], sweeps: [2, 0]", "", "contradiction"),
        (f"points: [2, 2], {PILE}", "", "contradiction"),
        ("points: [1, 0], table: 7D 3C 4H KS, plays: [2H, 7C]", "", "contradiction"),
        (f"{PILE}, counts: {{cards: South}}", "", "contradiction"),
        (f"{PILE}, counts: {{diamonds: tie}}", "", "contradiction"),
        (f"{WINNERS}, sweeps: [0, 10]", "", "impossible-count"),
        (
            "counts: {cards: South, diamonds: East, settebello: East, primiera: South}, sweeps: [18, 0]",
            "",
            "impossible-count",
        ),
        ("counts: {cards: South, diamonds: East, settebello: East, primiera: [0, 84]}", "", "impossible-count"),
        ("counts: {cards: Sooth, diamonds: tie, settebello: East, primiera: tie}", "", "unknown-player"),
        (WINNERS, "primiera: off", "switched-off"),
        ("adjust: {points: [1, 0]}, points: [1, 3]", "", "contradiction"),
        ("adjust: {points: [1/2, 0]}", "", "bad-value"),
        ("adjust: {}", "", "missing-key"),
    ],
)
def test_what_cannot_be_true_is_refused(deal, rules, found):
    assert codes(scopone(deal, rules=rules)) == [found]


def test_points_agree_with_the_other_forms():
    assert codes(scopone(f"points: [1, 3], {PILE}", f"points: [5, 0], sweeps: [1, 0], {WINNERS}")) == []


def test_a_start_at_the_target_is_a_match_that_is_over():
    assert codes("game: scopone\nstart: [11, 3]\ndeals: [{points: [1, 3]}]") == ["after-the-end"]


@pytest.mark.parametrize("run", [4, 8])
def test_a_napola_is_counted_in_full_or_to_its_limit(run):
    counts = f"counts: {{cards: tie, diamonds: [8, 2], settebello: South, primiera: tie, napola: [{run}, 0]}}"
    assert scored(scopone(counts, rules="napola: true, napola-limit: 4")).points == (6, 0)


def test_piles_are_rescored_with_graded_courts_and_without_the_primiera():
    text = scopone("piles: {South: 7D 6D 7H 6H AH 5H 4H 3H 6S JC}")
    assert scored(text).points == (1, 2)
    assert scored(text, switches={"primiera-courts": "graded"}).points == (1, 3)
    assert "primiera" not in scored(text, switches={"primiera": "off"}).deals[0].score.awards


def test_counted_totals_stay_as_they_were_under_graded_courts():
    text = scopone("counts: {cards: tie, diamonds: tie, settebello: South, primiera: [75, 78]}")
    [note] = scored(text, switches={"primiera-courts": "graded"}).notes
    assert "whatever 'primiera-courts'" in note


@pytest.mark.parametrize(
    ("deal", "rules", "switch"),
    [
        ("points: [3, 2]", "", {"napola": True}),
        ("points: [3, 2]", "", {"primiera": "off"}),
        ("counts: {cards: tie, diamonds: tie, settebello: South}", "primiera: off", {"primiera": "any-suits"}),
    ],
)
def test_a_point_that_was_not_counted_is_not_made_up(deal, rules, switch):
    with pytest.raises(tallyhand.RecordError, match="cannot-score"):
        scored(scopone(deal, rules=rules), switches=switch)


def test_the_sweeps_of_an_ace_are_recounted_but_its_captures_stay():
    game = Game(rules={"ace": "takes-all"})
    deal = game.deal(seed=3)
    while not deal.finished:
        deal.push(deal.legal_moves()[0])
    game.add(deal)
    taken = [move for move in deal.moves if move.card.rank == "A" and move.takes and move.takes[0].rank != "A"]
    assert taken
    assert sum(tallyhand.score(game, switches={"ace": "takes-all-sweep"}).points) == sum(game.points) + len(taken)
    plain = tallyhand.score(game, switches={"ace": "plain"})
    assert (plain.points, plain.notes) == (
        game.points,
        ["the captures stay as they were made, whatever 'ace' is set to"],
    )


def test_a_cappotto_is_never_assumed():
    score = scored(scopone(WINNERS, rules="cappotto: true"))
    assert (score.winner, score.notes) == (
        None,
        ["a deal that does not give the number of diamonds counts as no cappotto"],
    )


def test_a_position_is_checked_as_far_as_its_one_hand_allows():
    position = "hands: {East: 7H 6H 5H 4H 3H 2H AH JH QH}, table: 7D 3C 4S KS, plays: "
    assert codes(scopone(position + "[KD, 7H x 7D, 2C]")) == ["unfinished-deal"]
    assert marked(scopone(position + "[KD, 2C]")) == [("card-not-held", "2C")]
    assert marked(scopone(position + "[6H]")) == [("card-not-held", "6H")]


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_a_sheet_is_written_as_it_was_read(form):
    [record] = tallyhand.loads(SHEET)
    again = scored(tallyhand.dumps(record, format=form))
    assert (again.points, again.entries, again.players) == ((5, 7), scored(SHEET).entries, ("Noi", "Loro"))


def test_a_game_of_two_sides_takes_points_adjustments_and_played_deals():
    game = Game(["Noi", "Loro"], rules={"length": 2}, start=[1, 0])
    game.add({"points": [1, 3]})
    game.add({"adjust": {"points": {"Noi": 1}}})
    assert (game.players, game.dealer, game.points, len(game.deals)) == (("Noi", "Loro"), "Noi", (3, 3), 1)
    deal = game.deal(seed=1)
    assert (deal.turn, deal.view("Loro").as_dict()["deal"]) == ("Loro", 2)
    while not deal.finished:
        deal.push(deal.legal_moves()[0])
    game.add(deal)
    game.add({"adjust": {"points": [deal.gains["Loro"], deal.gains["Noi"]]}})
    assert (game.finished, game.winner) == (True, None)
    again = Game.from_record(*tallyhand.loads(tallyhand.dumps(game)))
    assert (again.points, again.finished, tallyhand.dumps(again)) == (game.points, True, tallyhand.dumps(game))
    assert "adjust" in game.pop()
    game.pop()
    assert game.points == tallyhand.score(game).points == (3, 3)
    assert game.pop() == {"adjust": {"points": {"Noi": 1}}}
    assert game.pop().gains == {"Noi": 1, "Loro": 3}


def test_an_unfinished_deal_stays_current_after_an_adjustment():
    game = Game.from_record(*tallyhand.loads(scopone("table: 7D 3C 4H KS, plays: 2H", "adjust: {points: [1, 0]}")))
    assert (game.current.moves, tallyhand.score(game).points) == (["2H"], (1, 0))


def test_a_game_with_explicit_captures_holds_added_deals_to_them():
    game = Game.from_record({"game": "scopone", "deals": [], "captures": "explicit"})
    with pytest.raises(tallyhand.RecordError, match="wrong-capture"):
        game.add({"table": "7D 3C 4H KS", "plays": "7C"})


def test_a_bad_adjustment_changes_nothing():
    game = Game()
    with pytest.raises(tallyhand.RecordError, match="unknown-player"):
        game.add({"adjust": {"points": {"Noi": 1}}})
    assert "adjust" not in tallyhand.dumps(game)


def test_the_pages_of_a_sheet(run):
    assert "Adjustment   -2     -  misdeal" in run("score", "-", stdin=SHEET).stdout
    shown = json.loads(run("score", "-", "--format", "json", stdin=SHEET).stdout)
    assert shown["adjustments"] == [{"after_deal": 1, "points": [-2, 0], "totals": [3, 5], "note": "misdeal"}]
    assert [side["cards"] for deal in shown["deals"] for side in deal["sides"]] == [None] * 4
    rows = [row.split(",") for row in run("score", "-", "--format", "csv", stdin=SHEET).stdout.splitlines()]
    assert sum(int(row[6]) for row in rows if row[3] == "Noi" and row[2] != "total") == 5
    total = json.loads(run("score", "-", "--total", "--format", "json", stdin=SHEET).stdout)
    assert total["points"] == {"Noi": 5, "Loro": 7}


def test_a_draw_is_called_one(run):
    assert "The match is drawn" in run("score", "-", stdin=scopone("points: [2, 2]", rules="length: 1")).stdout


@pytest.mark.parametrize(
    ("flags", "points"),
    [
        ("--cards 22 --diamonds 5 --settebello East --primiera 75,78 --sweeps 1", [2, 2]),
        ("--cards East --diamonds 6,4 --settebello south --primiera tie", [2, 1]),
        ("--cards tie --diamonds 4 --settebello East --napola 3 --set napola=true --set primiera=off", [3, 2]),
        ("--points 3,2", [3, 2]),
    ],
)
def test_one_hand_from_counts(run, flags, points):
    assert json.loads(run("score", *flags.split(), "--format", "json").stdout)["points"] == points


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--cards 22 --settebello East --primiera tie", "the counts need --diamonds too"),
        ("--cards 22 --diamonds 6,6 --settebello East --primiera tie", "--diamonds: the diamonds add up to 12"),
        ("--cards 22 --diamonds 5 --settebello East --primiera 75", "give --primiera: both totals"),
        ("--points 0,0", "--points: no deal gives 0-0"),
    ],
)
def test_a_problem_of_counted_flags_names_its_flag(run, flags, said):
    assert said in run("score", *flags.split(), status=1).stderr


def test_italian_output_names_the_italian_suits(run):
    shown = run("score", "--pile", "7D 7S 7B 3S", "--notation", "italian").stdout
    assert ("Denari" in shown, "coppe" in shown, "iamonds" in shown) == (True, True, False)


@pytest.mark.parametrize("notation", ["standard", "italian"])
@pytest.mark.parametrize("name", ["starter", "match", "played", "napoletano"])
def test_a_sample_scores_the_same_in_either_notation(run, name, notation):
    text = run("new", "scopone", "--sample", name, "--notation", notation).stdout
    assert scored(text).entries[-1].score == scored(sample(f"scopone-{name}")).entries[-1].score
    assert ("notation: italian" in text) == (notation == "italian")


def test_a_replay_in_another_notation(run):
    assert "6D x 6B" in run("replay", "-", "--notation", "italian", stdin=sample("scopone-played")).stdout


def test_a_simulation_is_saved_in_the_notation_asked_for(run):
    standard, italian = (
        run("simulate", "scopone", "--deals", 1, "--save", "-", "--notation", each).stdout
        for each in ("standard", "italian")
    )
    assert "RB" in italian
    assert scored(italian).entries[0].score == scored(standard).entries[0].score
