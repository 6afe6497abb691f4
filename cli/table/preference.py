"""What a player of Preference is shown. Of a deal in progress nothing here is given more than their view."""

from collections.abc import Iterator, Sequence
from typing import cast

from tallyhand.cli.output import terminal
from tallyhand.cli.output.page import Block, CardText, Lines, Table
from tallyhand.cli.pages.figures import signed
from tallyhand.cli.pages.preference.score import standing_lines
from tallyhand.cli.pages.preference.settlement import payment_lines
from tallyhand.cli.pages.titles import size_of
from tallyhand.cli.table.hints import hint
from tallyhand.cli.table.screen import YOUR_HAND, Scene, Scenes, Tip, by_suit, cards_table, with_you
from tallyhand.cli.table.showing import running_blocks
from tallyhand.library.games import state_of
from tallyhand.library.playing.preference import PreferenceTable
from tallyhand.library.preference import Deal
from tallyhand.records.preference.scored import PreferenceScore
from tallyhand.rules.cards import Cards, Seat, set_of
from tallyhand.rules.preference.amounts import figure
from tallyhand.rules.preference.contracts import ALL_PASS
from tallyhand.rules.preference.course import first_half_item
from tallyhand.rules.preference.deck import NAMES, OF_SUIT, TRICKS
from tallyhand.rules.preference.game import Game
from tallyhand.rules.preference.moves import notated
from tallyhand.rules.preference.result import Part
from tallyhand.rules.preference.tricks import CardPlay
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, forced_whist, is_whisted, opened_after
from tallyhand.rules.wording import Term, joined, listed, msg, plural, sentence

_HELP = (
    ("m3", msg("the move with that label; Enter, if there is only one")),
    (Term("6H, pass, here, misere"), msg("a call or a contract; also 6ч, пас, здесь, мизер")),
    (Term("look, blind 6S"), msg("see your cards, or call without: blind pass")),
    (msg("7S 8D, or m3 m12"), msg("the discard, both cards or one at a time")),
    (Term("whist, half-whist"), msg("a defender's answer; then open or closed")),
    (Term("AS, 10H"), msg("a card")),
    (Term("claim"), msg("the other tricks are your side's; the solver checks it")),
    (Term("last-lap"), msg("in 1971, time is up: the game ends with this lap")),
)
_ADVISER = "club:strong"
"""On an invitation, which is no move of the deal. The other bots always decline."""


class PreferenceScenes(Scenes[PreferenceTable]):
    def help_rows(self) -> Sequence[tuple[str, str]]:
        return _HELP

    def scene(self) -> Scene:
        table = self.table
        if table.deal is None:
            return Scene(msg("The first half is over"), [_score_table(state_of(table.game), table.seat)], [])
        view = table.view(table.deal)
        game, result = view.game, view.result
        title = [
            self._title(game.names[result.seating.dealer]),
            result.part.label if game.course.whole else "",
            msg("last lap") if game.course.last_lap or result.last_lap else "",
            size_of(game.rules),
        ]
        score: list[Block] = [_score_table(game, view.seat, view)]
        if view.phase in ("blind", "auction"):
            _who_deals, *terms = standing_lines(game)
            score.append(Lines([CardText(joined(" ", terms))]))
        return Scene(joined("; ", title), score, [cards_table(_cards(view))])

    def story(self, deal: Deal) -> list[str]:
        view = self.table.view(deal)
        return [*_opening(view), *_exchange(view), *_defence(view), *_tricks(view)]

    def sheet(self) -> list[Block]:
        return running_blocks(self.table.score(), None, brief=True)

    def result(self, brief: bool) -> list[Block]:
        score = cast(PreferenceScore, self.table.score())
        *written, standing = running_blocks(score, len(score.lines) - 1, brief)
        if self.table.is_over and not score.finished:
            standing = payment_lines(score.players, score.money, score.purse)
        claimed = [Lines([msg("The claim holds.")])] * (len(score.deals) in self.table.claims)
        return [*claimed, *written, standing]

    def advice(self) -> Tip:
        table, deal = self.table, self.table.deal
        if deal is None:
            target = table.usual_target()
            return Tip(str(target), [msg("The bots set {target}, by habit and with no reckoning.", target=target)])
        if table.person.is_invited and table.would_accept(_ADVISER, deal):
            return Tip(Term("accept"), [msg("The bot {bot} would accept.", bot=_ADVISER)])
        if table.person.is_invited:
            return Tip(Term("decline"), [msg("The bot {bot} would decline.", bot=_ADVISER)])
        view, bots = table.view(deal), table.arrangement.bots
        found = hint(view, self._advice_seed(), terminal.width(), volunteered=table.volunteered(deal), bots=bots)
        return Tip(notated(found.move), found.lines)


def _score_table(game: Game, own: Seat, view: View | None = None) -> Table:
    columns = {
        "": with_you(game.names, own),
        msg("Pool"): list(map(figure, game.sheet.pool)),
        msg("Hill"): list(map(figure, game.sheet.hill)),
        msg("Balance"): signed(game.balances),
    }
    if view and view.phase == "play":
        columns[msg("Tricks")] = list(map(str, view.taken))
    roles = [CardText(_role(view, seat) if view else "") for seat in range(len(game.names))]
    rows = list(zip(*columns.values(), roles, strict=True))
    return Table((*columns, ""), rows, "l" + "r" * (len(columns) - 1) + "w")


def _role(view: View, seat: Seat) -> str:
    result = view.result
    if view.phase == "level":
        owed = view.game.course.owed[seat]
        return msg("owes {contracts}", contracts=listed(map(str, owed))) if owed else ""
    if seat == result.declarer:
        return msg("plays {contract}", contract=result.contract) if view.contract_is_named else msg("declares")
    if seat in (result.whisters or ()):
        return msg("whists")
    if seat == result.seating.resting:
        return msg("is invited") if result.invited else msg("rests")
    if view.contract_is_named and result.contract == ALL_PASS:
        return msg("all-pass")
    return msg("passes") if result.whisters else ""


def _cards(view: View) -> Iterator[Sequence[str]]:
    if view.talon and view.result.declarer is not None:
        yield _row(msg("Talon"), set_of(view.talon))
    if view.discard:
        yield _row(msg("Put away"), view.discard)
    for seat in view.result.seating.others(view.seat):
        if hand := view.hands[seat]:
            yield _row(view.game.names[seat], hand)
    own = view.hands[view.seat]
    if view.seat == view.result.seating.resting:
        yield YOUR_HAND, msg("none")
    else:
        yield (YOUR_HAND, msg("face down")) if own is None else _row(YOUR_HAND, own)


def _row(label: str, cards: Cards) -> Sequence[str]:
    """Each suit has its column, so that open hands can be compared."""
    return label, *(suit or "-" for suit in by_suit(cards, OF_SUIT, NAMES))


def _opening(view: View) -> Iterator[str]:
    result, names, target = view.result, view.game.names, view.rules.target
    if result.part is Part.HALF_TIME and not view.game.course.played[Part.HALF_TIME]:
        goal = msg("The target is {target}.", target=target) if target else msg("There is no target.")
        yield joined(" ", [msg("The first half is over."), goal])
    if result.part is Part.HALF_TIME and result.blind_pass:
        yield msg("Passed blind: {names}.", names=listed(names[seat] for seat in result.blind_pass))
    if view.calls:
        calls = (msg("{name} {call}", name=names[seat], call=call) for seat, call in view.calls)
        yield msg("Auction: {calls}.", calls=joined(", ", calls))
    if result.part is Part.FIRST_HALF and result.declarer is not None:
        yield msg("{name} pledges {level}.", name=names[result.declarer], level=first_half_item(result.contract))
    if view.contract_is_named and result.contract == ALL_PASS:
        yield msg("It is an all-pass: take as few tricks as you can.")


def _exchange(view: View) -> Iterator[str]:
    result, names = view.result, view.game.names
    if result.declarer is None:
        return
    name, talon = names[result.declarer], joined(" ", [NAMES[card] for card in view.talon or ()])
    if talon and view.phase == "talon":
        yield msg("The talon is {cards}.", cards=talon)
    elif talon and result.talon_refused:
        yield msg("The talon is {cards}, and {name} leaves it.", cards=talon, name=name)
    elif talon:
        yield msg("The talon is {cards}, and {name} takes it.", cards=talon, name=name)
    if result.invited:
        yield msg("{name} invites {dealer}, who shares the deal.", name=name, dealer=names[result.seating.dealer])
    if result.all_to_pool:
        yield msg("{name} will put all of a made contract in the pool.", name=name)
    if view.contract_is_named and result.conceded:
        yield msg("{name} concedes {contract}.", name=name, contract=result.contract)
    elif view.contract_is_named:
        yield msg("{name} plays {contract}.", name=name, contract=result.contract)


def _defence(view: View) -> Iterator[str]:
    result, names = view.result, view.game.names
    if result.declarer is None or not view.contract_is_named or result.conceded:
        return
    if view.whists:
        yield sentence([joined(", ", (_answer(names[seat], answer) for seat, answer in view.whists))])
    elif is_whisted(result.contract, view.rules) and (forced := forced_whist(result, view.rules)):
        whisters = listed(names[seat] for seat in forced.whisters)
        yield plural(
            "{names} must whist: {rule}.",
            "{names} must whist: {rule}.",
            len(forced.whisters),
            names=whisters,
            rule=forced.rule,
        )
    if view.phase in ("play", "finished") and not result.unplayed:
        if opening := opened_after(result, view.rules):
            yield msg("The defenders' hands are laid open after the first card.")
        elif opening is not None:
            yield msg("The defenders' hands are laid open.")
        elif len(result.whisters or ()) == 1:
            yield msg("The hands stay closed.")


def _answer(name: str, answer: Whist) -> str:
    if answer is Whist.HALF:
        return msg("{name} half-whists", name=name)
    return msg("{name} whists", name=name) if answer is Whist.WHIST else msg("{name} passes", name=name)


def _tricks(view: View) -> Iterator[str]:
    """With no hand known, the engine still says who takes each trick."""
    names = view.game.names
    play = CardPlay(view.result.seating, [0] * len(names), view.result.contract.trump, view.leads)
    for done in range(TRICKS):
        cards = [msg("the talon {card}", card=NAMES[card]) for card in view.leads[done : done + 1]]
        for seat, card in view.plays[3 * done : 3 * done + 3]:
            play.lay(card)
            cards.append(msg("{name} {card}", name=names[seat], card=NAMES[card]))
        if cards:
            trick = msg("Trick {number}: {cards}", number=done + 1, cards=joined(", ", cards))
            yield sentence(
                [trick, *(msg("{name} takes it", name=names[seat]) for seat in play.winners[done : done + 1])]
            )
