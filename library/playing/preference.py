"""A person and two or three bots play Preference."""

import re
from contextlib import ExitStack, suppress

from tallyhand.library import preference
from tallyhand.library.beginning import Beginning
from tallyhand.library.games import IllegalMoveError, engine_of, restated, state_of
from tallyhand.library.playing.table import Arrangement, CardTable, Choice, DeclinedError, RefusedError, in_order
from tallyhand.library.preference import Deal, Game
from tallyhand.library.solving import solve
from tallyhand.play.preference.bots.bot import TARGET, Bot
from tallyhand.play.preference.roster import ROSTER, seated
from tallyhand.play.preference.table import move_of, target_of, time_is_up
from tallyhand.records.preference.line_words import KNOWN
from tallyhand.records.preference.words import DECK
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import pattern_of, words_for
from tallyhand.rules.cards import Cards, set_of
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deck import NAMES, OF_SUIT, TRICKS, named
from tallyhand.rules.preference.moves import Discard, Word, notated
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.switches import CLASSIC
from tallyhand.rules.preference.view import View
from tallyhand.rules.wording import Term, joined, msg, msg_in

_QUESTIONS = {
    "auction": msg("Your call:"),
    "level": msg("Your pledge:"),
    "talon": msg("The talon is yours to take or leave:"),
    "contract": msg("Your contract:"),
    "whist": msg("Your answer:"),
    "open": msg("You whist alone. Open, you play both hands:"),
}
_REPLIES = words_for("accept", "decline")
_AS_IN_A_LINE = {
    **{kind: kind for kind in ("whist", "pass", "half-whist", "open", "all-to-pool", "blind-pass")},
    "conceded": "concede",
    "invited": "invite",
    "talon-refused": "leave",
}
_WORDS = words_for("look", "take", "leave", "closed", "claim", "invite", "concede")
_MANNERS = {manner: rf"\b(?:{pattern_of(manner)})\b" for manner in ("blind", "no-talon")}


class _InvitedError(Exception):
    """The declarer's move must wait until the person has replied."""


class _Person(Bot):
    """A person's seat among the bots, who may ask it one thing out of turn."""

    volunteers = True

    def __init__(self) -> None:
        self.is_invited = False
        self.reply: bool | None = None
        """It holds for one deal."""

    def accepts(self, view: View) -> bool:
        if self.reply is None:
            self.is_invited = True
            raise _InvitedError
        return self.reply


class PreferenceTable(CardTable[Game, Deal]):
    KIND, GAME, ROSTER, PLAIN_EXPERT = "preference", Game, ROSTER, "expert:4"
    COMPANY = msg_in("name", "Boris"), msg_in("name", "Vera"), msg_in("name", "Gleb"), msg_in("name", "Anna")

    def __init__(self, game: Game, arrangement: Arrangement) -> None:
        super().__init__(game, arrangement)
        self.person = _Person()
        self.claims: dict[int, int] = {}
        """For each deal that was claimed, how many moves it had then."""
        self._bots: list[Bot] = []
        self._replied_at: tuple[int, int] | None = None
        """The deal in which the person answered an invitation, and how many moves it had then."""
        self._declined_in: Deal | None = None
        self._put_aside: Cards = 0
        """The first card of a discard that is made one at a time."""

    @staticmethod
    def with_an_end(start: Beginning, deals: int | None) -> Beginning:
        """A whole game needs a target or a first half."""
        rules = start.overrides.in_force(CLASSIC)
        if start.whole is None:
            start = start._replace(whole=rules.halves and not deals)
        return start if start.whole or deals or rules.all_pools(1) else start.overridden(target=TARGET)

    def seat_bots(self, running: ExitStack, show_stderr: bool) -> None:
        self._bots = running.enter_context(seated(list(self.bot_names.values()), show_stderr))
        self._bots.insert(self.seat, self.person)

    def view(self, deal: Deal) -> View:
        return engine_of(deal).view(self.seat)

    def volunteered(self, deal: Deal) -> list[Word]:
        words = engine_of(deal).volunteered_moves()
        return [word for word in words if word is not Word.INVITE or deal is not self._declined_in]

    def choice(self) -> Choice | None:
        if (deal := self.deal) is None:
            most = self._target_to_set(self.game)
            question = msg("Yours is the highest hill, so you set the target: from 1 to {most}.", most=most)
            return Choice(question) if most else None
        if self.person.is_invited:
            question = msg("{name} invites you to share the deal, win or lose:", name=deal.declarer)
            return Choice(question, (Term("accept"), Term("decline")))
        return self._choice_in(deal) if self._decides(deal) else None

    def answer(self, text: str) -> None:
        if self.deal is None:
            self._set_target(re.sub(f"(?i)^(?:{pattern_of('target')})", "", text).strip())
        elif not self.person.is_invited:
            self._make(self.deal, _in_plain_words(text, self.deal.phase))
        elif reply := _REPLIES.get(keyword(text)):
            self.person.is_invited, self.person.reply = False, reply == "accept"
            self._replied_at = self.number, len(self.deal.moves)
        else:
            raise RefusedError(msg("answer accept or decline"))

    def usual_target(self) -> int | None:
        return target_of(state_of(self.game), Bot())

    def would_accept(self, bot_name: str, deal: Deal) -> bool:
        (bot := ROSTER.make(bot_name)).begin(self.luck("advice"))
        return bot.accepts(self.view(deal))

    def undo(self) -> None:
        if self._put_aside:
            self._put_aside = 0
            return
        before = self.game
        super().undo()
        self.person.is_invited, self.person.reply = False, None
        self.claims = {number: moves for number, moves in self.claims.items() if number < self.number}
        was_set = state_of(before).rules.target != self.arrangement.target
        if was_set and state_of(self.game).course.part is Part.FIRST_HALF:
            self._take_the_target_back(before.copy())

    def call_time(self) -> None:
        state, deal = state_of(self.game), self.game.current
        if not state.rules.halves or state.course.part is Part.FIRST_HALF:
            raise RefusedError(msg("only a game of 1971 has a last lap, and only after its first half"))
        if state.course.last_lap or (deal and engine_of(deal).result.last_lap):
            raise RefusedError(msg("this is the last lap already"))
        if deal is None:
            raise RefusedError(msg("time runs out during a deal: say it in the next one"))
        names, engine = self.game.players, engine_of(deal)
        hands = {names[seat]: named(engine.hands[seat]).split() for seat in engine.seating.active}
        self.deal = self.game.current = again = self.game.deal(hands=hands, talon=deal.talon, last_lap=True)
        for move in deal.moves:
            again.push(move)

    def _choice_in(self, deal: Deal) -> Choice:
        view = self.view(deal)
        moves, others = list(map(notated, view.legal)), list(map(notated, self.volunteered(deal)))
        match view.phase:
            case "blind":
                calls = [Term(move.removeprefix("blind ")) for move in moves[1:]]
                return Choice(msg("m1) look at your cards, or call blind:"), moves, (), calls, first_label=2)
            case "discard":
                first = self._put_aside
                question = msg("With {card}, put away:", card=named(first)) if first else msg("Put away two:")
                return Choice(question, _as_held(view.hand & ~first), others)
            case "play":
                name = view.game.names[view.turn]
                question = msg("Your card:") if view.turn == view.seat else msg("From {name}'s hand:", name=name)
                return Choice(question, _as_held(set_of(card for card in view.legal if isinstance(card, int))))
        return Choice(_QUESTIONS[view.phase], moves, others)

    def _target_to_set(self, game: Game) -> int:
        """The most that it may be, if it is for the person to set it now."""
        state = state_of(game)
        is_theirs = _is_at_the_break(game) and state.target_setter == self.seat and state.rules.target is None
        return most if is_theirs and (most := int(state.target_bound or 0)) > 1 else 0

    def _set_target(self, number: str) -> None:
        most = self._target_to_set(self.game)
        if not (number.isascii() and number.isdecimal() and 1 <= int(number[:9]) <= most):
            raise RefusedError(
                msg("the target is a whole number from 1 to {most}: no more than the lowest hill", most=most)
            )
        self.game = restated(self.game, {"target": int(number)})

    def _take_the_target_back(self, before: Game) -> None:
        """An undo has led back into the first half. If the person set the target, that was their last decision."""
        before.current = None
        while state_of(before).course.played[Part.HALF_TIME]:
            before.pop()
        at_the_break = restated(before, agreed := {"target": self.arrangement.target})
        self._take_up(at_the_break if self._target_to_set(at_the_break) else restated(self.game, agreed))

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
                raise RefusedError(msg("you have not seen your cards: 'look' first, or call 'blind {call}'", call=move))
            if deal.phase == "open" and isinstance(move, int):
                raise RefusedError(msg("say first whether the play is open or closed"))
            if move is Word.INVITE and move in engine.volunteered_moves():
                self._invite(deal)
            if deal.phase == "talon" and isinstance(move, Discard):
                self._push(deal.copy(), text)
                self._push(deal, str(Word.TAKE))
        self._push(deal, text)
        self._put_aside = 0

    def _claim(self, deal: Deal) -> None:
        """All the tricks that are left, or at misere none. Best play then lays the cards, so the record has them."""
        from tallyhand.play.preference.solver import wants_tricks  # with the search, which only a claim needs

        engine = engine_of(deal)
        play, declarer = engine.play, engine.declarer
        if deal.phase != "play" or play is None or declarer is None:
            raise RefusedError(msg("tricks can be claimed only in the play of a contract"))
        left, is_misere = TRICKS - len(play.winners), engine.contract == MISERE
        claimed = play.taken[declarer] + left * wants_tricks(self.seat, declarer, is_misere)
        if (best := solve(deal)).value != claimed:
            raise RefusedError(msg("the claim does not hold against best play; play on"))
        self.claims[self.number] = len(deal.moves)
        for move in best.line:
            self._push(deal, move)

    def _invite(self, deal: Deal) -> None:
        engine = engine_of(deal)
        (dealer := self._bots[engine.seating.dealer]).begin(self.luck("invited"))
        if not dealer.accepts(engine.view(engine.seating.dealer)):
            self._declined_in = deal
            raise DeclinedError(msg("{name} declines the invitation", name=deal.dealer))

    def _dealt(self, seed: str) -> Deal:
        """At the break a bot sets the target, or an agreed one is brought within the bound."""
        state = state_of(self.game)
        if state.target_setter is not None:
            (setter := self._bots[state.target_setter]).begin(self.luck("target"))
            if _is_at_the_break(self.game):
                self.game = restated(self.game, {"target": target_of(state, setter)})
        self.person.reply = None
        return self.game.deal(seed, last_lap=time_is_up(state_of(self.game)))

    def _move_unasked(self, deal: Deal) -> None:
        engine = engine_of(deal)
        # The talon, the discard and the contract are one plan, so they share their luck.
        moment = len(engine.auction.calls), len(engine.whists.calls if engine.whists else ()), engine.phase == "blind"
        for seat, bot in enumerate(self._bots):
            bot.begin(self.luck("bot", seat, *moment, len(engine.play.plays if engine.play else ())))
        with suppress(_InvitedError):
            self._push(deal, notated(move_of(engine, self._bots)))

    def _decides(self, deal: Deal) -> bool:
        """A person lays every card themselves, and is spared any other move that is forced."""
        is_in_turn = not deal.finished and engine_of(deal).turn == self.seat
        return is_in_turn and (deal.phase == "play" or len(deal.legal_moves()) > 1)

    def _was_asked(self, deal: Deal, number: int) -> bool:
        if len(deal.moves) > self.claims.get(number, len(deal.moves)):
            return False
        return self._decides(deal) or self._replied_at == (number, len(deal.moves))

    def _not_held(self, deal: Deal) -> str:
        view = self.view(deal)
        name, cards = view.game.names[view.turn], joined(" ", map(notated, view.legal))
        if view.turn == view.seat:
            return msg("that card is not in your hand; you may play {cards}", cards=cards)
        return msg("that card is not in {name}'s hand; you may play {cards}", name=name, cards=cards)


def _is_at_the_break(game: Game) -> bool:
    """After the first half of 1971, when the highest hill sets the target."""
    course = state_of(game).course
    return course.part is Part.HALF_TIME and not course.played[Part.HALF_TIME]


def _as_held(cards: Cards) -> list[str]:
    return [NAMES[card] for card in in_order(cards, OF_SUIT)]


def _in_plain_words(text: str, phase: str) -> str:
    """A move as the library reads it. At a table 'blind' may also follow the call, and closed play is called so."""
    said = (move for kind, move in _AS_IN_A_LINE.items() if KNOWN.value(text, kind))
    if word := _WORDS.get(keyword(text)) or next(said, None):
        return word
    if phase == "level":
        return re.sub(r"(?i)^level\s*", "", text)
    if phase == "open" and re.fullmatch(_MANNERS["blind"], text, re.IGNORECASE):
        return "closed"
    manners = [manner for manner, said in _MANNERS.items() if re.search(said, text, re.IGNORECASE)]
    return " ".join([*manners, re.sub("|".join(_MANNERS.values()), "", text, flags=re.IGNORECASE).strip()]).strip()
