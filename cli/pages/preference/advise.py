"""Advice on a decision of Preference, in words."""

from collections.abc import Iterator

from tallyhand.cli.output.page import CardText, Json, Table
from tallyhand.cli.pages.advise import Advised, Reasoned, percent
from tallyhand.cli.pages.preference.hands import by_player, in_order, with_cards
from tallyhand.cli.pages.titles import rules_line
from tallyhand.play.preference.advice.adviser import Advice, AtTable, Odds, Prospect, talon_help
from tallyhand.play.preference.advice.opponents import OPEN_CARDS
from tallyhand.play.preference.bots.outlook import has_future
from tallyhand.rules.preference.auction import Call
from tallyhand.rules.preference.contracts import MISERE
from tallyhand.rules.preference.deck import SUIT_NAMES, TRICKS, named
from tallyhand.rules.preference.moves import Move, Word, notated
from tallyhand.rules.preference.view import View
from tallyhand.rules.preference.whisting import Whist, is_whisted, opened_after
from tallyhand.rules.wording import Numeral, either, joined, listed, msg, plural

_WITH_SUITS = 3
"""For so many options a misere is played out, to see where it is caught."""
_BEYOND_HELP = 0.15
"""For a bid that is made less often than this, no talon card is worth naming."""
_WIDE, _DEARER = 0.08, 1.0
"""Tables differ much if a chance spans this, or if at one of them another option is so many whists better."""
_TABLES = {
    "bold": msg("bold players"),
    "plain": msg("plain players"),
    "cautious": msg("cautious players"),
    "expert": msg("experts"),
}
_SUITS = msg("spades"), msg("clubs"), msg("diamonds"), msg("hearts")


def in_words(advice: Advice, levels: Advice | None = None) -> Advised:
    """`levels` is of a declarer's contract and the others of its strain, before the first card."""
    view, names = advice.view, advice.view.result.seating.names
    odds = levels.odds(view.result.contract) if levels else None
    facts: Json = {"opponents": [_table_json(each) for each in advice.tables.values()]}
    remarks = _on_odds(advice, levels, odds) if levels and odds else _on_bids(advice)
    if levels and odds:
        facts |= _odds_json(levels, odds)
    elif view.phase == "auction":
        facts["up_to"] = advice.up_to and notated(advice.up_to)
    return Advised(
        game="preference",
        player=names[view.seat],
        phase=view.phase,
        question=_question(view, odds),
        unit="whists",
        options=list(_options(advice)),
        position=[rules_line(view.rules), *(with_cards(line, names) for line in _position(view, odds))],
        remarks=list(map(CardText, (*remarks, *_on_tables(advice)))),
        assumed=[_evidence(advice, odds), _opponents(advice), *_caveats(advice)],
        guesses=advice.layouts,
        exact=advice.exact,
        tables=[_odds_table(odds)] if odds else [],
        facts=facts,
    )


def _question(view: View, odds: Odds | None) -> str:
    name, holder = (view.result.seating.names[seat] for seat in (view.seat, view.turn))
    if odds and view.phase == "contract":
        return msg("{name} to look at the odds", name=name)
    if view.turn != view.seat:
        return msg("{name} to play from {holder}'s hand", name=name, holder=holder)
    return {
        "blind": msg("{name} to look, or to call blind", name=name),
        "auction": msg("{name} to call", name=name),
        "level": msg("{name} to name a level", name=name),
        "talon": msg("{name} to take the talon or leave it", name=name),
        "discard": msg("{name} to discard", name=name),
        "contract": msg("{name} to name the contract", name=name),
        "whist": msg("{name} to whist or pass", name=name),
        "open": msg("{name} to play open or closed", name=name),
        "play": msg("{name} to play", name=name),
    }[view.phase]


def _position(view: View, odds: Odds | None) -> Iterator[str]:
    names, result = view.result.seating.names, view.result
    for seat, hand in enumerate(view.hands):
        if hand and seat == view.seat:
            yield msg("Your hand: {cards}", cards=named(hand))
        elif hand:
            yield joined(": ", [names[seat], named(hand)])
    if view.calls:
        yield msg("Auction: {calls}", calls=by_player(names, view.calls))
    if view.talon and view.phase != "discard" and not view.discard:
        yield msg("Talon: {cards}", cards=in_order(view.talon))
    if view.discard:
        yield msg("Put away: {cards}", cards=named(view.discard))
    if result.declarer is not None and (odds or view.contract_is_named):
        plays = msg("{name} plays {contract}", name=names[result.declarer], contract=result.contract)
        yield joined("; ", [plays, by_player(names, view.whists, "; ")])
    if any(view.taken):
        yield msg(
            "Tricks: {tricks}", tricks=by_player(names, ((seat, view.taken[seat]) for seat in result.seating.table))
        )
    if view.trick:
        yield msg(
            "On the table: {cards}", cards=by_player(names, ((seat, in_order([card])) for seat, card in view.trick))
        )


def _options(advice: Advice) -> Iterator[Reasoned]:
    for place, option in enumerate(advice.options):
        move, prospect = option.move, advice.prospect(option.move)
        suits = advice.caught_in(move) if prospect.contract == MISERE and place < _WITH_SUITS else []
        facts = {
            "contract": str(prospect.contract),
            "makes": prospect.makes,
            "makes_range": prospect.makes_range,
            "open_makes": prospect.open_makes,
            "mean_tricks": prospect.tricks,
            **({"discard": named(prospect.discard).split()} if prospect.discard else {}),
            **({"caught_in": [SUIT_NAMES[suit] for suit in suits]} if suits else {}),
        }
        if advice.view.phase in ("blind", "auction"):
            facts |= {"declares": prospect.declares, "all_pass": prospect.all_pass}
        yield Reasoned(option, notated(move), _reason(advice, move, prospect, suits), facts, notated(move))


def _reason(advice: Advice, move: Move, prospect: Prospect, suits: list[int]) -> str:
    phase, contract, tricks = advice.view.phase, prospect.contract, prospect.tricks
    if move is Word.CONCEDE:
        return msg("give up {contract} without play", contract=contract)
    if isinstance(move, Whist):
        return _of_an_answer(advice, move)
    fate = _fate(prospect, advice.exact, suits)
    if phase in ("blind", "auction"):
        return _of_a_call(advice, move, prospect, fate)
    if move is Word.TAKE:
        cards = named(prospect.discard)
        return msg("discard {cards} and play {contract}: {fate}", cards=cards, contract=contract, fate=fate)
    if move is Word.INVITE:
        return msg("share it with the dealer, and play {contract}: {fate}", contract=contract, fate=fate)
    if move is Word.ALL_TO_POOL:
        return msg("all in the pool, and play {contract}: {fate}", contract=contract, fate=fate)
    if phase in ("talon", "discard"):
        return msg("then play {contract}: {fate}", contract=contract, fate=fate)
    if phase == "level":
        return joined("; ", [fate, msg("the figure is against a later hand at this level")])
    if prospect.makes is None:
        return msg("you end with {tricks:.1f} tricks on average", tricks=tricks)
    if prospect.declares:
        return joined("; ", [fate, msg("you take {tricks:.1f} tricks on average", tricks=tricks)])
    return joined("; ", [fate, msg("the declarer takes {tricks:.1f} on average", tricks=tricks)])


def _fate(prospect: Prospect, exact: bool, suits: list[int]) -> str:
    """How the contract ends, as the player's side would put it. A sample makes no certainty."""
    if prospect.makes is None:
        return ""
    contract = prospect.contract
    chance = prospect.makes if prospect.declares and contract != MISERE else max(0.0, 1 - prospect.makes)
    if contract == MISERE and prospect.declares:
        fate = msg("caught in {chance}", chance=percent(chance))
        always, never = msg("caught in all layouts tried"), msg("caught in no layout tried")
    elif contract == MISERE:
        fate = msg("misere is caught in {chance}", chance=percent(chance))
        always, never = msg("misere is caught in all layouts tried"), msg("misere is caught in no layout tried")
    elif prospect.declares:
        fate = msg("made in {chance}", chance=percent(chance))
        always, never = msg("made in all layouts tried"), msg("made in no layout tried")
    else:
        fate = msg("{contract} is beaten in {chance}", contract=contract, chance=percent(chance))
        always = msg("{contract} is beaten in all layouts tried", contract=contract)
        never = msg("{contract} is beaten in no layout tried", contract=contract)
    if not (exact or 1e-9 < chance < 1 - 1e-9):
        fate = always if chance > 0.5 else never
    return (
        joined(", ", [fate, msg("mostly in {suits}", suits=either(_SUITS[suit] for suit in suits))]) if suits else fate
    )


def _unmet(advice: Advice) -> float:
    """How likely something may be, for all that no layout has shown it."""
    return 0 if advice.exact else min(0.99, max(0.01, 3 / advice.layouts))


def _sampled(advice: Advice, chance: float) -> str:
    if advice.exact or 1e-9 < chance < 1 - 1e-9:
        return percent(chance)
    bound = f"{abs(round(chance) - _unmet(advice)):.0%}"
    return msg("over {chance}", chance=bound) if chance > 0.5 else msg("under {chance}", chance=bound)


def _of_a_call(advice: Advice, move: Move, prospect: Prospect, fate: str) -> str:
    if prospect.declares:
        chance, contract = _sampled(advice, prospect.declares), prospect.contract
        if isinstance(move, Call) and move.bid == MISERE:
            return msg("you declare in {chance}: {fate}", chance=chance, fate=fate)
        return msg(
            "you declare in {chance}, most often {contract}: {fate}", chance=chance, contract=contract, fate=fate
        )
    if prospect.all_pass:
        chance, tricks = _sampled(advice, prospect.all_pass), prospect.tricks
        return msg(
            "an all-pass in {chance}, where you take {tricks:.1f} tricks on average", chance=chance, tricks=tricks
        )
    return msg("you defend, and the contract is beaten in {chance}", chance=_sampled(advice, 1 - (prospect.makes or 0)))


def _of_an_answer(advice: Advice, answer: Whist) -> str:
    if answer is Whist.WHIST:
        odds = advice.odds(answer)
        return plural(
            "the defence takes its {n} trick in {does_duty}, and beats it in {beats}",
            "the defence takes its {n} tricks in {does_duty}, and beats it in {beats}",
            odds.contract.duty,
            does_duty=_sampled(advice, sum(odds.chances[: TRICKS - odds.contract.duty + 1])),
            beats=_sampled(advice, 1 - odds.makes),
        )
    if answer is not Whist.PASS:
        return msg("half the duty's whists, and nothing on your hill")
    if advice.whists_again(answer):
        return msg("then take the whist back, if your partner half-whists")
    return msg("nothing on your hill")


def _on_bids(advice: Advice) -> Iterator[str]:
    if advice.up_to:
        yield msg("Bid up to {bid} if you must: that is the last bid that is worth more than a pass.", bid=advice.up_to)
    bids = [
        move for move in advice.plans if isinstance(move, Call) and not move.no_talon and advice.view.phase == "auction"
    ]
    for call, bid in {call.bid == MISERE: (call, call.bid) for call in reversed(bids) if call.bid}.values():
        cards, chance = talon_help(advice.view.hand, bid)
        if cards and (advice.prospect(call).makes or 0) > _BEYOND_HELP:
            helps = msg("Talon cards that help a contract: {cards}.", cards=named(cards))
            if bid == MISERE:
                helps = msg("Talon cards that help a misere: {cards}.", cards=named(cards))
            yield joined(" ", [helps, msg("One or both come {chance} of the time.", chance=percent(chance))])


def _on_tables(advice: Advice) -> Iterator[str]:
    best = advice.options[0].move
    prospect, others = advice.prospect(best), [each for each in advice.tables.values() if each.loss >= _DEARER]
    (least, below), (most, above) = min(prospect.by_table, default=(0, 0)), max(prospect.by_table, default=(0, 0))
    if most - least >= max(_WIDE, below + above, _unmet(advice)):
        low, high = map(percent, prospect.makes_range or ())
        yield msg(
            "Tables differ here: after {move}, the contract is made in {low} to {high}.",
            move=notated(best),
            low=low,
            high=high,
        )
    for each in others:
        kind, move = _TABLES[each.name], notated(each.best)
        yield msg("Among {players}, {move} is better by {gain:.1f} whists.", players=kind, move=move, gain=each.loss)


def _opponents(advice: Advice) -> str:
    tables = advice.evidence.guesses.tables
    if tables == [OPEN_CARDS]:
        return msg("All play their best with open cards.")
    if len(tables) == 1:
        return msg("The others are taken to play as '{name}'.", name=tables[0].name)
    kinds = (joined(" ", [_TABLES[each.name], percent(each.share)]) for each in advice.tables.values())
    return msg("Who the others may be: {kinds}. --opponents names them.", kinds=listed(kinds))


def _on_odds(advice: Advice, levels: Advice, odds: Odds) -> Iterator[str]:
    contract, makes = odds.contract, odds.makes
    if levels.evidence.guesses.tables == [OPEN_CARDS]:
        yield msg("With best open play {contract} is made in {makes:.2%} of layouts.", contract=contract, makes=makes)
    else:
        yield msg(
            "If it is played out, {contract} is made in {makes:.1%}, give or take {width:.1f}; "
            "with open cards in {solved:.1%}.",
            contract=contract,
            makes=makes,
            width=100 * odds.makes_ci95,
            solved=levels.prospect(contract).open_makes,
        )
    if advice is not levels:
        if levels.evidence.guesses.tables == [OPEN_CARDS]:
            yield msg("That finds the best lead in each layout, so one lead for them all may do worse.")
        best, own = levels.options[0].move, next(each for each in levels.options if each.move == contract)
        if not own.may_be_best:
            yield msg("Naming {contract} instead is worth {gain:.1f} whists more.", contract=best, gain=own.behind)


def _evidence(advice: Advice, odds: Odds | None) -> str:
    layouts = advice.layouts
    if advice.exact and layouts == 1:
        return msg("No card is hidden.")
    if advice.exact:
        tried = plural("The {n:,} possible layout is tried.", "All {n:,} possible layouts are tried.", layouts)
    elif odds and odds.exact:
        tried = msg("The tricks are from every layout, and the leads from {n:,}. Intervals are 95%.", n=layouts)
    else:
        tried = plural(
            "{n:,} layout is tried. Intervals are 95%.", "{n:,} layouts are tried. Intervals are 95%.", layouts
        )
    return joined(
        " ",
        [
            tried,
            msg("Layouts that fit what the others did count for more.") if advice.evidence.guesses.is_weighted else "",
        ],
    )


def _caveats(advice: Advice) -> Iterator[str]:
    """What the position leaves unknown, and where the whists are not simply the player's own in this deal."""
    view, result = advice.view, advice.view.result
    is_unanswered = view.phase == "play" and result.whisters is None and is_whisted(result.contract, view.rules)
    if is_unanswered and (view.plays or view.seat != result.declarer):
        yield msg("The defenders' answers are not given, so both are taken to whist.")
    if view.phase == "play" and opened_after(result, view.rules) in range(len(view.plays) + 1):
        defenders = result.seating.defenders(result.declarer or 0)
        if guessed := [result.seating.names[seat] for seat in defenders if view.hands[seat] is None]:
            yield msg(
                "The cards of {names} lie open, but are not given; --partner, or --left and --right, give them.",
                names=listed(guessed),
            )
        elif view.seat != result.declarer and advice.layouts > 1:
            yield msg("The defenders must find one line for every discard, and both are taken to follow it.")
    if len(advice.question.side) > 1:
        yield msg("The defenders are one side, and the whists are what the two gain together.")
    if view.rules.race_prizes != "none":
        yield msg("The whists leave out the prizes of the race.")
    if view.phase in ("blind", "auction") and has_future(view.game):
        yield msg("The whists include an estimate of the bombs and the price that the deal leaves for the next.")


def _odds_table(odds: Odds) -> Table:
    is_sure = odds.exact and max(odds.ci95) < 1e-9
    rows, decimals = [], 2 if is_sure else 1
    for tricks, (chance, width) in enumerate(zip(odds.chances, odds.ci95, strict=True)):
        if chance:
            so_far = sum(odds.chances[: tricks + 1] if odds.contract == MISERE else odds.chances[tricks:])
            interval = [] if is_sure else [Numeral(f"{100 * width:.1f}")]
            rows.append(
                [
                    plural("{n} trick", "{n} tricks", tricks),
                    _share(chance, decimals),
                    *interval,
                    _share(so_far, decimals),
                ]
            )
    header = [msg("You take"), msg("Chance"), *([] if is_sure else [msg("Give or take")])]
    return Table(
        [*header, msg("Or fewer") if odds.contract == MISERE else msg("Or more")], rows, "r" * (len(header) + 1)
    )


def _share(chance: float, decimals: int) -> str:
    least = 10.0 ** -(decimals + 2)
    return Numeral(f"<{least:.{decimals}%}" if chance < least else f"{chance:.{decimals}%}")


def _table_json(table: AtTable) -> Json:
    return {"name": table.name, "share": table.share, "best": notated(table.best)}


def _odds_json(levels: Advice, odds: Odds) -> Json:
    def chances(odds: Odds) -> Json:
        return {"makes": odds.makes, "makes_ci95": odds.makes_ci95, "tricks": odds.chances, "tricks_ci95": odds.ci95}

    return {
        "contract": str(odds.contract),
        **chances(odds),
        "makes_range": levels.prospect(odds.contract).makes_range,
        "open_cards": chances(levels.odds(odds.contract, open_cards=True)),
        "tricks_layouts": odds.layouts,
        "tricks_exact": odds.exact,
    }
