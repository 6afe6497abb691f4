"""A person and two or three bots play Preference."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import cast

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, CardText, Lines, Table
from tallyhand.cli.pages.figures import signed
from tallyhand.cli.pages.preference.score import payment_lines, standing_lines
from tallyhand.cli.table.screen import Choice, Scene, by_suit, cards_table, in_order
from tallyhand.cli.table.showing import running_blocks
from tallyhand.cli.table.table import Arrangement, CardTable, DeclinedError, RefusedError, Tip
from tallyhand.library import preference
from tallyhand.library.games import IllegalMoveError, engine_of, restated, state_of
from tallyhand.library.preference import Deal, Game
from tallyhand.library.solving import solve
from tallyhand.play.preference.bots.bot import Bot
from tallyhand.play.preference.roster import ROSTER, seated
from tallyhand.play.preference.table import move_of, target_of, time_is_up
from tallyhand.records.lines.words import vocabulary
from tallyhand.records.preference.line_words import KNOWN
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.records.preference.words import DECK
from tallyhand.records.values.spelling import keyword
from tallyhand.rules.cards import Cards, Seat, set_of
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import ALL_PASS, MISERE
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deck import NAMES, OF_SUIT, TRICKS, named
from tallyhand.rules.preference.game import Game as EngineGame
from tallyhand.rules.preference.moves import Discard, Move, Word, notated
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, forced_whist, is_whisted, opened_after
from tallyhand.rules.wording import listed

# MERGED What a player of Preference is asked, and the words in which they may answer.

INVITATION = vocabulary({"accept": "yes да принять", "decline": "no нет отказ"})
HELP = (
    ("m3", "the move with that label; Enter, if there is only one"),
    ("6H, pass, here, misere", "a call or a contract; also 6ч, пас, здесь, мизер"),
    ("look, blind 6S", "see your cards, or call without: blind pass"),
    ("7S 8D, or m3 m12", "the discard, both cards or one at a time"),
    ("whist, half-whist", "a defender's answer; then open or closed"),
    ("AS, 10h, Тп", "a card"),
    ("claim", "the other tricks are your side's; the solver checks it"),
    ("last-lap", "in 1971, time is up: the game ends with this lap"),
)
_QUESTIONS = {
    "auction": "Your call:",
    "level": "Your pledge:",
    "talon": "The talon is yours to take or leave:",
    "contract": "Your contract:",
    "whist": "Your answer:",
    "open": "You whist alone. Open, you play both hands:",
}
_AS_IN_A_LINE = {
    **{kind: kind for kind in ("whist", "pass", "half-whist", "open", "all-to-pool", "blind-pass")},
    "conceded": "concede",
    "invited": "invite",
    "talon-refused": "leave",
}
_WORDS = vocabulary(
    {
        "look": "смотреть смотрю",
        "take": "взять беру",
        "leave": "оставить",
        "closed": "закрытая в-закрытую стоя",
        "claim": "мои все-мои остальные-мои",
        "invite": "приглашаю",
    }
)
_MANNERS = {"blind": r"\b(?:blind|в ?т[её]мную)\b", "no-talon": r"\b(?:no[-_ ]talon|без[- ]прикупа)\b"}


def choice_of(view: View, volunteered: Sequence[Move], put_aside: Cards) -> Choice:
    moves, others = list(map(notated, view.legal)), list(map(notated, volunteered))
    match view.phase:
        case "blind":
            calls = [move.removeprefix("blind ") for move in moves[1:]]
            return Choice("m1) look at your cards, or call blind:", moves, (), calls, first_label=2)
        case "discard":
            question = f"With {NAMES[put_aside.bit_length() - 1]}, put away:" if put_aside else "Put away two:"
            return Choice(question, _named(view.hand & ~put_aside), others)
        case "play":
            whose = "Your card:" if view.turn == view.seat else f"From {view.game.names[view.turn]}'s hand:"
            return Choice(whose, _named(set_of(card for card in view.legal if isinstance(card, int))))
    return Choice(_QUESTIONS[view.phase], moves, others)


def _named(cards: Cards) -> list[str]:
    return [NAMES[card] for card in in_order(cards, OF_SUIT)]


def in_plain_words(text: str, view: View) -> str:
    """A move as the library reads it. At a table 'blind' may also follow the call, and closed play is called so."""
    said = (move for kind, move in _AS_IN_A_LINE.items() if KNOWN.value(text, kind))
    if word := _WORDS.get(keyword(text)) or next(said, None):
        return word
    if view.phase == "level":
        return re.sub(r"(?i)^level\s*", "", text)
    if view.phase == "open" and re.fullmatch(_MANNERS["blind"], text, re.IGNORECASE):
        return "closed"
    manners = [manner for manner, said in _MANNERS.items() if re.search(said, text, re.IGNORECASE)]
    return " ".join([*manners, re.sub("|".join(_MANNERS.values()), "", text, flags=re.IGNORECASE).strip()]).strip()


# MERGED A person's seat among the bots, who may ask it one thing out of turn.


class InvitedError(Exception):
    """The declarer's move must wait until the person has replied."""


class Person(Bot):
    volunteers = True

    def __init__(self) -> None:
        self.is_invited = False
        self.replied_at: tuple[int, int] | None = None
        """The deal's number, and how many moves it had then."""
        self._reply: bool | None = None

    def accepts(self, view: View) -> bool:
        if self._reply is None:
            self.is_invited = True
            raise InvitedError
        return self._reply

    def reply(self, accepts: bool, number: int, moves: int) -> None:
        self.is_invited, self._reply, self.replied_at = False, accepts, (number, moves)

    def forget(self) -> None:
        """A reply holds for one deal."""
        self.is_invited, self._reply = False, None


# MERGED The score and the cards of Preference as one player sees them. Nothing here is given more than a view.


def scene_of(view: View, numbered: str) -> Scene:
    game, result = view.game, view.result
    title = [f"{numbered}, dealt by {game.names[result.seating.dealer]}"]
    if game.course.whole:
        title.append(result.part.value)
    if game.course.last_lap or result.last_lap:
        title.append("last lap")
    if game.rules.target:
        title.append(f"a pool of {game.rules.target}")
    score: list[Block] = [score_table(game, view.seat, view)]
    if view.phase in ("blind", "auction"):
        _who_deals, *terms = standing_lines(game)
        score.append(Lines([CardText(" ".join(terms))]))
    return Scene("; ".join(title), score, [cards_table(_cards(view))])


def score_table(game: EngineGame, own: Seat, view: View | None = None) -> Table:
    sheet = game.sheet
    columns = {
        "": [f"{name} (you)" if seat == own else name for seat, name in enumerate(game.names)],
        "Pool": list(map(figure, sheet.pool)),
        "Hill": list(map(figure, sheet.hill)),
        "Balance": signed(game.balances),
    }
    if view and view.phase == "play":
        columns["Tricks"] = list(map(str, view.taken))
    roles = [CardText(_role(view, seat) if view else "") for seat in range(len(game.names))]
    rows = list(zip(*columns.values(), roles, strict=True))
    return Table((*columns, ""), rows, "l" + "r" * (len(columns) - 1) + "w")


def _role(view: View, seat: Seat) -> str:
    result = view.result
    if view.phase == "level":
        return f"owes {listed(map(str, view.game.course.owed[seat]))}" if view.game.course.owed[seat] else ""
    if seat == result.declarer:
        return f"plays {result.contract}" if view.contract_is_named else "declares"
    if seat in (result.whisters or ()):
        return "whists"
    if seat == result.seating.resting:
        return "is invited" if result.invited else "rests"
    if view.contract_is_named and result.contract == ALL_PASS:
        return "all-pass"
    return "passes" if result.whisters else ""


def _cards(view: View) -> Iterator[Sequence[str]]:
    if view.talon and view.result.declarer is not None:
        yield _row("Talon", set_of(view.talon))
    if view.discard:
        yield _row("Put away", view.discard)
    for seat in view.result.seating.others(view.seat):
        if hand := view.hands[seat]:
            yield _row(view.game.names[seat], hand)
    own = view.hands[view.seat]
    if view.seat == view.result.seating.resting:
        yield "Your hand", "none"
    else:
        yield ("Your hand", "face down") if own is None else _row("Your hand", own)


def _row(label: str, cards: Cards) -> Sequence[str]:
    """Each suit has its column, so that open hands can be compared."""
    return label, *(suit or "-" for suit in by_suit(cards, OF_SUIT, NAMES))


# MERGED What one player has seen happen in a deal of Preference. Nothing here is given more than a view.

_ANSWERS = {Whist.PASS: "passes", Whist.WHIST: "whists", Whist.HALF: "half-whists"}


def story_of(view: View) -> list[str]:
    return [*_opening(view), *_exchange(view), *_defence(view), *_tricks(view)]


def _opening(view: View) -> Iterator[str]:
    result, names, course = view.result, view.game.names, view.game.course
    if result.part is Part.HALF_TIME and not course.played[Part.HALF_TIME]:
        target = f"The target is {view.rules.target}" if view.rules.target else "There is no target"
        yield f"The first half is over. {target}."
    if result.part is Part.HALF_TIME and result.blind_pass:
        yield f"Passed blind: {listed(names[seat] for seat in result.blind_pass)}."
    if view.calls:
        yield "Auction: " + ", ".join(f"{names[seat]} {call}" for seat, call in view.calls) + "."
    if result.part is Part.FIRST_HALF and result.declarer is not None:
        yield f"{names[result.declarer]} pledges {first_half_item(result.contract)}."
    if view.contract_is_named and result.contract == ALL_PASS:
        yield "It is an all-pass: take as few tricks as you can."


def _exchange(view: View) -> Iterator[str]:
    result, names = view.result, view.game.names
    if result.declarer is None:
        return
    declarer = names[result.declarer]
    if view.talon:
        talon = f"The talon is {' '.join(NAMES[card] for card in view.talon)}"
        deed = "leaves" if result.talon_refused else "takes"
        yield f"{talon}." if view.phase == "talon" else f"{talon}, and {declarer} {deed} it."
    if result.invited:
        yield f"{declarer} invites {names[result.seating.dealer]}, who shares the deal."
    if result.all_to_pool:
        yield f"{declarer} will put all of a made contract in the pool."
    if view.contract_is_named:
        yield f"{declarer} {'concedes' if result.conceded else 'plays'} {result.contract}."


def _defence(view: View) -> Iterator[str]:
    result, names = view.result, view.game.names
    if result.declarer is None or not view.contract_is_named or result.conceded:
        return
    if view.whists:
        yield ", ".join(f"{names[seat]} {_ANSWERS[answer]}" for seat, answer in view.whists) + "."
    elif is_whisted(result.contract, view.rules) and (forced := forced_whist(result, view.rules)):
        yield f"{listed(names[seat] for seat in forced.whisters)} must whist: {forced.rule}."
    if view.phase in ("play", "finished") and not result.unplayed:
        opening = opened_after(result, view.rules)
        if opening is not None:
            yield f"The defenders' hands are laid open{' after the first card' if opening else ''}."
        elif len(result.whisters or ()) == 1:
            yield "The hands stay closed."


def _tricks(view: View) -> Iterator[str]:
    """With no hand known, the engine still says who takes each trick."""
    names, seating = view.game.names, view.result.seating
    play = CardPlay(seating, [0] * len(names), view.result.contract.trump, view.leads)
    for number in range(TRICKS):
        cards = [f"the talon {NAMES[card]}" for card in view.leads[number : number + 1]]
        for seat, card in view.plays[3 * number : 3 * number + 3]:
            play.lay(card)
            cards.append(f"{names[seat]} {NAMES[card]}")
        if cards:
            taker = f"; {names[play.winners[number]]} takes it" if len(play.winners) > number else ""
            yield f"Trick {number + 1}: {', '.join(cards)}{taker}."


# MERGED The target of a game of 1971, which the highest hill sets after the first half.


def choice(game: Game, seat: Seat) -> Choice | None:
    """If it is for this seat to set it now."""
    state = state_of(game)
    if _is_due(game) and state.target_setter == seat and state.rules.target is None and _bound(game) > 1:
        return Choice(f"Yours is the highest hill, so you set the target: from 1 to {_bound(game)}.")
    return None


def chosen(game: Game, text: str) -> Game:
    number = text.removeprefix("target").strip()
    if not (number.isascii() and number.isdecimal() and 1 <= int(number[:9]) <= _bound(game)):
        raise RefusedError(f"the target is a whole number from 1 to {_bound(game)}: no more than the lowest hill")
    return _with_target(game, int(number))


def advice(game: Game) -> Tip:
    target = target_of(state_of(game), Bot())
    return Tip(str(target), [f"The bots set {target}, by habit and with no reckoning."])


def settled(game: Game, setter: Bot) -> Game:
    """With a bot's choice, or an agreed target that is brought within the bound."""
    return _with_target(game, target_of(state_of(game), setter)) if _is_due(game) else game


def taken_back(before: Game, undone: Game, seat: Seat, agreed: int | None) -> Game:
    """An undo has led back into the first half. If this seat set the target on the way, that was its last decision."""
    at_the_break = before.copy()
    at_the_break.current = None
    while state_of(at_the_break).course.played[Part.HALF_TIME]:
        at_the_break.pop()
    was_set = state_of(before).rules.target != agreed
    if was_set and choice(asked_again := _with_target(at_the_break, agreed), seat):
        return asked_again
    return _with_target(undone, agreed) if was_set else undone


def _with_target(game: Game, target: int | None) -> Game:
    return restated(game, {"target": target})


def _is_due(game: Game) -> bool:
    course = state_of(game).course
    return course.part is Part.HALF_TIME and not course.played[Part.HALF_TIME]


def _bound(game: Game) -> int:
    return int(state_of(game).target_bound or 0)


class GameTable(CardTable[Game, Deal]):
    PLAIN_EXPERT = "expert:4"

    def __init__(self, game: Game, arrangement: Arrangement) -> None:
        super().__init__(game, arrangement)
        self._bots: list[Bot] = []
        self._person = Person()
        self._declined_in: Deal | None = None
        self._claims: dict[int, int] = {}
        """For each deal that was claimed, how many moves it had then."""
        self._put_aside = 0
        """The first card of a discard that is made one at a time."""

    def seat_bots(self, names: Sequence[str], running: ExitStack, show_stderr: bool) -> None:
        self._bots = running.enter_context(seated(list(filter(None, names)), show_stderr))
        self._bots.insert(self.seat, self._person)

    def choice(self) -> Choice | None:
        deal = self.deal
        if deal is None:
            return choice(self.game, self.seat)
        if self._person.is_invited:
            return Choice(f"{deal.declarer} invites you to share the deal, win or lose:", ("accept", "decline"))
        if not self._decides(deal):
            return None
        return choice_of(self._view(deal), self._volunteered(deal), self._put_aside)

    def answer(self, text: str) -> None:
        if self.deal is None:
            self.game = chosen(self.game, text)
        elif not self._person.is_invited:
            self._make(self.deal, in_plain_words(text, self._view(self.deal)))
        elif reply := INVITATION.get(keyword(text)):
            self._person.reply(reply == "accept", self.number, len(self.deal.moves))
        else:
            raise RefusedError("answer accept or decline")

    def advice(self) -> Tip:
        from tallyhand.cli.advising.hints import hint

        if self.deal is None:
            return advice(self.game)
        if self._person.is_invited:
            reply = "accept" if self._adviser().accepts(self._view(self.deal)) else "decline"
            return Tip(reply, [f"The bot club:strong would {reply}."])
        view, seed = self._view(self.deal), self._advice_seed(self.deal)
        found = hint(view, seed, terminal.width(), volunteered=self._volunteered(self.deal))
        return Tip(notated(found.move), found.lines)

    def undo(self) -> None:
        if self._put_aside:
            self._put_aside = 0
            return
        before = self.game
        super().undo()
        self._person.forget()
        self._claims = {number: moves for number, moves in self._claims.items() if number < self.number}
        if state_of(self.game).course.part is Part.FIRST_HALF:
            self._take_up(taken_back(before, self.game, self.seat, self.arrangement.target))

    def call_time(self) -> None:
        state, deal = state_of(self.game), self.game.current
        if not state.rules.halves or state.course.part is Part.FIRST_HALF:
            raise RefusedError("only a game of 1971 has a last lap, and only after its first half")
        if state.course.last_lap or (deal and engine_of(deal).result.last_lap):
            raise RefusedError("this is the last lap already")
        if deal is None:
            raise RefusedError("time runs out during a deal: say it in the next one")
        names, engine = self.game.players, engine_of(deal)
        hands = {names[seat]: named(engine.hands[seat]).split() for seat in engine.seating.active}
        self.deal = self.game.current = again = self.game.deal(hands=hands, talon=deal.talon, last_lap=True)
        for move in deal.moves:
            again.push(move)

    def scene(self) -> Scene:
        if self.deal is None:
            return Scene("The first half is over", [score_table(state_of(self.game), self.seat)], [])
        return scene_of(self._view(self.deal), self.numbered)

    def story(self, deal: Deal) -> list[str]:
        return story_of(self._view(deal))

    def sheet(self) -> list[Block]:
        return running_blocks(self._score(), None, brief=True)

    def result(self, brief: bool) -> list[Block]:
        score = cast(PreferenceScore, self._score())
        *written, standing = running_blocks(score, len(score.lines) - 1, brief)
        if self.is_over and not score.finished:
            standing = payment_lines(score.players, score.money, score.purse)
        claimed = [Lines(["The claim holds."])] * (len(score.deals) in self._claims)
        return [*claimed, *written, standing]

    def help_rows(self) -> Sequence[tuple[str, str]]:
        return HELP

    def _make(self, deal: Deal, text: str) -> None:
        """The engine lets `look` and `closed` go without saying, which at a table would be a move made by accident."""
        engine = engine_of(deal)
        if text == "claim":
            self._claim(deal)
            return
        if deal.phase == "discard" and (card := DECK.card(text)) is not None and engine.discardable >> card & 1:
            if not self._put_aside & ~(1 << card):
                self._put_aside = 1 << card
                return
            text = named(self._put_aside | 1 << card)
        with suppress(IllegalMoveError):
            move = preference.read(text, engine.phase)
            if deal.phase == "blind" and isinstance(move, Call) and not move.blind:
                raise RefusedError(f"you have not seen your cards: 'look' first, or call 'blind {move}'")
            if deal.phase == "open" and isinstance(move, int):
                raise RefusedError("say first whether the play is open or closed")
            if move is Word.INVITE and move in engine.volunteered_moves():
                self._invite(deal)
            if deal.phase == "talon" and isinstance(move, Discard):
                self._push(deal.copy(), text)
                self._push(deal, str(Word.TAKE))
        self._push(deal, text)
        self._put_aside = 0

    def _claim(self, deal: Deal) -> None:
        """All the tricks that are left, or at misere none. Best play then lays the cards, so the record has them."""
        from tallyhand.play.preference.solver import wants_tricks

        engine = engine_of(deal)
        play, declarer = engine.play, engine.declarer
        if deal.phase != "play" or play is None or declarer is None:
            raise RefusedError("tricks can be claimed only in the play of a contract")
        left, is_misere = TRICKS - len(play.winners), engine.contract == MISERE
        claimed = play.taken[declarer] + left * wants_tricks(self.seat, declarer, is_misere)
        if (best := solve(deal)).value != claimed:
            raise RefusedError("the claim does not hold against best play; play on")
        self._claims[self.number] = len(deal.moves)
        for move in best.line:
            self._push(deal, move)

    def _invite(self, deal: Deal) -> None:
        engine = engine_of(deal)
        (dealer := self._bots[engine.seating.dealer]).begin(self._luck("invited"))
        if not dealer.accepts(engine.view(engine.seating.dealer)):
            self._declined_in = deal
            raise DeclinedError(f"{deal.dealer} declines the invitation")

    def _volunteered(self, deal: Deal) -> list[Word]:
        words = engine_of(deal).volunteered_moves()
        return [word for word in words if word is not Word.INVITE or deal is not self._declined_in]

    def _adviser(self) -> Bot:
        """For an invitation, which is no move of the deal. The other bots always decline."""
        (bot := ROSTER.make("club:strong")).begin(self._luck("advice"))
        return bot

    def _dealt(self, seed: str) -> Deal:
        if (setter := state_of(self.game).target_setter) is not None:
            self._bots[setter].begin(self._luck("target"))
            self.game = settled(self.game, self._bots[setter])
        self._person.forget()
        return self.game.deal(seed, last_lap=time_is_up(state_of(self.game)))

    def _move_unasked(self, deal: Deal) -> None:
        engine = engine_of(deal)
        # The talon, the discard and the contract are one plan, so they share their luck.
        moment = len(engine.auction.calls), len(engine.whists.calls if engine.whists else ()), engine.phase == "blind"
        for seat, bot in enumerate(self._bots):
            bot.begin(self._luck("bot", seat, *moment, len(engine.play.plays if engine.play else ())))
        with suppress(InvitedError):
            self._push(deal, notated(move_of(engine, self._bots)))

    def _decides(self, deal: Deal) -> bool:
        """A person lays every card themselves, and is spared any other move that is forced."""
        is_in_turn = not deal.finished and engine_of(deal).turn == self.seat
        return is_in_turn and (deal.phase == "play" or len(deal.legal_moves()) > 1)

    def _was_asked(self, deal: Deal, number: int) -> bool:
        if len(deal.moves) > self._claims.get(number, len(deal.moves)):
            return False
        return self._decides(deal) or self._person.replied_at == (number, len(deal.moves))

    def _not_held(self, deal: Deal) -> str:
        view = self._view(deal)
        whose = "your" if view.turn == view.seat else f"{view.game.names[view.turn]}'s"
        return f"that card is not in {whose} hand; you may play {' '.join(map(notated, view.legal))}"

    def _view(self, deal: Deal) -> View:
        return engine_of(deal).view(self.seat)
