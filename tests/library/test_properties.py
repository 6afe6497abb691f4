"""What holds of both games under every preset."""

from collections import Counter
from random import Random

import pytest

import tallyhand
from tallyhand import IllegalMoveError, preference, scopone
from tallyhand.rules.preference.auction import Auction, Call
from tallyhand.rules.preference.contracts import CONTRACTS
from tallyhand.rules.preference.deck import NAMES
from tests.library.random_play import TABLES, any_move, as_mapping, errors, every_table, played_out, positions, views

LEGAL_CASES = (
    "scopone-*.yaml",
    "preference-*.yaml",
    "as-typed/*.yaml",
    "solve/*.yaml",
    "club/*.yaml",
    "written/*.yaml",
)


def telling(moves):
    """A record does not show the order of the declarer's wishes."""
    wishes = {"invite", "all-to-pool"}
    return [move for move in moves if move not in wishes], wishes & set(moves)


def in_short_games(new_game, rng, deals):
    """For a test that judges the whole record at each position. Only a game with halves needs many deals behind it."""
    length = deals if "first-half" in as_mapping(new_game()) else 6
    for _ in range(deals // length):
        game = new_game()
        yield from ((game, deal) for deal in positions(game, rng, length))


@every_table
def test_deals_of_random_legal_moves_pass_check_and_score_their_gains(new_game):
    game, rng, gained = new_game(), Random(1), Counter()
    for seed in range(60):
        deal = played_out(game.deal(seed), rng)
        gained.update(deal.gains)
        game.add(deal)
    assert {problem.code for problem in tallyhand.check(game)} <= {"after-the-end"}
    score = tallyhand.score(game)
    if isinstance(game, scopone.Game):
        assert score.points == game.points == (gained["Anna"], gained["Boris"])
    else:
        assert score.balance == game.balance == dict(gained)


@every_table
@pytest.mark.parametrize("output_format", ["yaml", "json"])
def test_a_played_game_is_loaded_with_the_same_moves(new_game, output_format):
    game, rng = new_game(), Random(2)
    for seed in range(45):
        game.add(played_out(game.deal(seed), rng))
    [record] = tallyhand.loads(text := tallyhand.dumps(game, format=output_format))
    again = type(game).from_record(record)
    assert tallyhand.dumps(again, format=output_format) == text
    for deal, loaded in zip(game.deals, again.deals, strict=True):
        assert loaded.gains == deal.gains
        assert telling(loaded.moves) == telling(deal.moves)


@every_table
def test_a_deal_in_progress_is_saved_and_can_be_played_on(new_game):
    rng = Random(3)
    for game, deal in in_short_games(new_game, rng, 36):
        if rng.random() < (0.02 if deal.phase == "play" and deal.moves[-1:] != ["closed"] else 0.1):
            again = type(game).from_record(as_mapping(game, deal))
            current = again.current
            assert telling(current.moves) == telling(deal.moves)
            assert (current.phase, current.turn, current.legal_moves()) == (deal.phase, deal.turn, deal.legal_moves())
            again.add(played_out(current, rng))
            assert (errors(again), again.current) == ([], None)


def wrong_moves(deal, rng):
    """Each with the keys by which a record would say it."""
    if isinstance(deal, scopone.Deal):
        for _ in range(3):
            card = rng.choice([*deal.hands[deal.turn] * 4, *(card for hand in deal.hands.values() for card in hand)])
            takes = rng.sample([*deal.table, "7D"], rng.randrange(min(3, len(deal.table) + 1)))
            move = f"{card} x {' '.join(takes)}" if takes else card
            yield move, {"plays": [*deal.moves, move]}
        return
    view, contract = deal.view(deal.turn), str(rng.choice(CONTRACTS))
    if deal.phase in ("blind", "auction") and deal.contract is None:
        call = rng.choice(["", "", "no-talon ", "blind " if "look" not in deal.moves else ""]) + rng.choice(
            [contract, "here"]
        )
        yield call, {"auction": [*(made for _, made in view.auction), call]}
    elif deal.phase == "level" and (level := rng.choice(["6", "7", "8", "9", "10", "misere"])):
        yield level, {"contract": level}
    elif deal.phase == "discard":
        discard = " ".join(rng.choices(NAMES, k=rng.choice((1, 2, 2, 3))))
        yield discard, {"discard": discard}
        if "take" not in deal.moves:
            yield "leave", {"talon-refused": True}
    elif deal.phase == "contract" and view.auction:
        yield contract, {"contract": contract}
        yield from (
            (word, {key: True}) for word, key in (("invite", "invited"), ("all-to-pool",) * 2) if word not in deal.moves
        )
    elif deal.phase == "whist" and not {"whist", "half-whist"} & set(deal.moves):
        if not view.as_dict()["rules"]["whist-pass-half"]:  # then the key also stands for a whist, a pass and this
            yield "half-whist", {"half-whist": deal.turn}
        yield "pass", {"whisters": []}
    elif deal.phase == "play":
        card = rng.choice([*NAMES, *view.hand * 3, "6S"])
        yield card, {"plays": [*(made for _, made in view.plays), card]}


@every_table
def test_what_push_refuses_check_refuses_with_the_same_code(new_game):
    rng, codes = Random(4), set()
    for game, deal in in_short_games(new_game, rng, 12 if isinstance(new_game(), scopone.Game) else 36):
        for move, keys in wrong_moves(deal, rng) if rng.random() < (0.1 if deal.phase == "play" else 0.4) else ():
            before, trial = views(game, deal), deal.copy()
            try:
                trial.push(move)
                continue
            except IllegalMoveError as error:
                code = error.code
            assert (views(game, trial), trial.moves) == (before, deal.moves)
            record = as_mapping(game, deal)
            last = next(record[part][-1] for part in ("deals", "half-time", "first-half") if record.get(part))
            last.update(keys)
            assert code in [problem.code for problem in errors(record)][:2], (move, last)
            codes.add(code)
    assert len(codes) >= 3


@every_table
def test_pop_restores_every_view_and_a_copy_goes_its_own_way(new_game):
    game, rng = new_game(), Random(5)
    for seed in range(30):
        deal, seen = game.deal(seed), []
        while not deal.finished:
            seen.append((views(game, deal), deal.legal_moves(), deal.phase, deal.turn))
            if rng.random() < 0.1:
                played_out(deal.copy(), rng)
            deal.push(any_move(deal, rng))
        game.add(deal)
        moves, gains = deal.moves, deal.gains
        for move in reversed(moves):
            assert deal.pop() == move
            assert (views(game, deal), deal.legal_moves(), deal.phase, deal.turn) == seen.pop()
        for move in moves:
            deal.push(move)
        assert deal.gains == gains == game.deals[-1].gains


def seen_by(name, deal, dealt, rules):
    """By the rules of the game and the true deal, without trusting the view's own account of the cards."""
    moves = deal.moves
    if isinstance(deal, scopone.Deal):
        return {*dealt.hands[name], *dealt.table, *(move.card for move in moves)}
    played = [move for move in moves if isinstance(move, preference.Card)]
    seen = {*played, *(() if deal.phase == "blind" and deal.turn == name else dealt.hands.get(name, ()))}
    if deal.phase in ("blind", "auction", "level"):
        return seen
    if deal.declarer is None:
        return seen | set(dealt.talon[: len(played) // 3 + 1] if rules["all-pass-talon"] else ())
    if not any(move.startswith(("no-talon", "blind no-talon")) for move in moves):
        seen |= set(dealt.talon)
    is_checked = deal.contract == "misere" or (str(deal.contract).startswith("10") and rules["ten"] == "checked")
    is_first_half = not deal.view(name).auction and rules["first-half-open"]
    dealer_whists = deal.dealer not in dealt.hands and deal.dealer in deal.view(name).whisters
    if deal.phase == "play" and ("open" in moves or is_checked or is_first_half or dealer_whists):
        leads_first = str(deal.contract).startswith(("misere", "10")) and deal.declarer == next(iter(dealt.hands))
        if played or not leads_first:
            seen |= {card for holder, hand in dealt.hands.items() if holder != deal.declarer for card in hand}
    return seen


def with_hidden_cards_moved(game, deal, dealt, seen, rng):
    """Once cards are played, a shuffle within each suit keeps those plays legal."""
    is_scopone = isinstance(game, scopone.Game)
    hidden = [
        card for hand in (*dealt.hands.values(), () if is_scopone else dealt.talon) for card in hand if card not in seen
    ]
    by_suit = not is_scopone and deal.phase == "play"
    lots = [[card for card in hidden if card.suit == suit] for suit in "SCDH"] if by_suit else [hidden]
    moved = {old: new for lot in lots for old, new in zip(lot, rng.sample(lot, len(lot)), strict=True)}
    hands = {name: [moved.get(card, card) for card in hand] for name, hand in dealt.hands.items()}
    other = game.deal(hands=hands, **({} if is_scopone else {"talon": [moved.get(card, card) for card in dealt.talon]}))
    for move in deal.moves:
        other.push(" ".join(moved.get(card, card) for card in move.split()) if other.phase == "discard" else move)
    return other


@every_table
def test_a_view_is_the_same_whatever_the_hidden_cards(new_game):
    game, rng, differed = new_game(), Random(6), 0
    for deal in positions(game, rng, 40):
        if not deal.moves:
            dealt = deal.copy()
        if rng.random() < (0.05 if deal.phase == "play" else 0.3):
            name = rng.choice(game.players)
            other = with_hidden_cards_moved(game, deal, dealt, seen_by(name, deal, dealt, game.rules), rng)
            ours, theirs = deal.view(name), other.view(name)
            assert (ours, hash(ours), ours.as_dict()) == (theirs, hash(theirs), theirs.as_dict())
            differed += other.hands != deal.hands
    assert differed > 30


def test_random_play_reaches_every_part_of_the_game():
    moves, phases = set(), set()
    for new_game in TABLES.values():
        game = new_game()
        for deal in positions(game, Random(1), 60):
            phases.add(deal.phase)
        moves |= {word for deal in game.deals for move in deal.moves for word in move.split()}
    assert phases == {"blind", "auction", "level", "talon", "discard", "contract", "whist", "open", "play"}
    assert moves >= {"blind", "no-talon", "misere", "leave", "invite", "all-to-pool", "concede", "half-whist", "open"}


def test_the_remembered_calls_are_those_that_the_auction_accepts():
    rng = Random(7)
    for new_game in list(TABLES.values())[:-2]:
        for deal in positions(new_game(), rng, 45):
            auction: Auction = deal._engine.auction
            for blind in (False, True) if deal.phase in ("blind", "auction") else ():
                calls = [Call(blind=blind), *(Call(bid, blind, bare) for bare in (False, True) for bid in CONTRACTS)]
                assert auction.legal(blind) == tuple(call for call in calls if not auction._objection(call))


def scored(record):
    score = tallyhand.score(record)
    if isinstance(score, tallyhand.ScoponeScore):
        return (
            score.title,
            score.players,
            score.rules,
            score.winner,
            [(deal.score, deal.totals) for deal in score.deals],
        )
    return score.title, score.players, score.rules, score.stake, score.sheet, [deal.written for deal in score.deals]


@pytest.mark.parametrize("pattern", LEGAL_CASES)
def test_every_case_survives_dumps_and_loads(cases, pattern):
    records = [record for file in sorted(cases.glob(pattern)) for record in tallyhand.load(file)]
    assert records
    for number, record in enumerate(records):
        output_format = ("yaml", "json")[number % 2]
        [again] = tallyhand.loads(text := tallyhand.dumps(record, format=output_format))
        assert scored(again) == scored(record)
        assert tallyhand.dumps(again, format=output_format) == text
