"""A game of Preference, deal by deal."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from random import Random

from tallyhand.library import games
from tallyhand.library.preference.public_deal import Deal
from tallyhand.library.sources import record_from
from tallyhand.records.preference.judge import Scorer
from tallyhand.records.preference.keys import DealForm
from tallyhand.records.preference.recording import record_of
from tallyhand.records.preference.scored import PreferenceScore, ScoredDeal
from tallyhand.records.text import nodes
from tallyhand.records.values.forms import Values
from tallyhand.records.values.reader import Reader
from tallyhand.rules.preference import deal, game
from tallyhand.rules.preference.result import Part


class Game(games.Game[Deal, game.Game]):
    """A game for three or four, named clockwise. The last deals first.

    `rules` is a preset's name or a mapping of switches, as in a record. With `whole`, a game of 1971 starts with its
    first half. What a record could not say raises RecordError, which is a ValueError.
    """

    _NAME = "preference"

    def __init__(
        self,
        players: Sequence[str],
        *,
        rules: str | Mapping[str, object] | None = None,
        target: int | None = None,
        stake: str | float | Decimal | Fraction | None = None,
        whole: bool = False,
    ) -> None:
        self._start(players, rules=rules, target=target, stake=stake, **({"first-half": []} if whole else {}))
        if whole and not self._states[0].course.whole:
            raise ValueError(f"these rules ({self._rules.preset}) have no first half: the switch 'halves' is false")

    @property
    def finished(self) -> bool:
        return self._states[-1].finished

    @property
    def dealer(self) -> str:
        return self.players[self._states[-1].course.dealer]

    @property
    def balance(self) -> dict[str, Fraction]:
        """Each player's balance so far, in whists."""
        return dict(zip(self.players, map(Fraction, self._states[-1].balances), strict=True))

    def deal(
        self,
        seed: int | str | None = None,
        *,
        hands: Mapping[str, Iterable[str]] | None = None,
        talon: Iterable[str] | None = None,
        last_lap: bool = False,
    ) -> Deal:
        """The next deal: shuffled, or from three `hands` by name. The game stays as it is until the deal is added.

        The `talon` is in the order turned; without one it is the two cards that are left. With `last_lap`, time runs
        out during this deal of a game of 1971.
        """
        state = self._states[-1]
        if hands is None:
            if talon is not None:
                raise ValueError("a talon needs the hands that go with it")
            engine = deal.Deal.shuffled(state, Random(seed))
        elif seed is not None or not hands:
            raise ValueError("give either a seed or the three hands")
        else:
            engine = self._judged(record_from({"hands": hands, "talon": talon}))[0]._engine
        if last_lap:
            if not state.rules.halves or engine.part is Part.FIRST_HALF:
                raise ValueError("only a game of 1971 has a time limit, and only after its first half")
            engine = deal.Deal(state, engine.hands, engine.talon, engine.noted._replace(last_lap=True))
        return Deal(engine, self.players, state)

    def _follow(self, score: PreferenceScore) -> None:
        self._states = [score.game.restarted(score.rules)]
        for scored in score.deals:
            followed = self._deal_of(scored)
            if scored.written:
                self._deals.append(followed)
                self._states.append(self._after(followed))
            else:
                self.current = followed

    def _judge(self, reader: Reader, node: nodes.Node) -> tuple[Deal, game.Game]:
        scorer = Scorer(reader, state := self._states[-1].copy(), state.rules)
        scorer.add(state.course.part, node, is_last=True)
        return self._deal_of(scorer.deals[0]), state

    def _deal_of(self, scored: ScoredDeal) -> Deal:
        """The judge's game has gone on since, so the deal gets the one that it was dealt in."""
        engine, before = scored.engine, self._states[-1]
        if not engine.talon and engine.phase in ("blind", "auction", "level"):
            engine = engine.with_cards(engine.hands, engine.aside)
        engine.game = before.copy()
        engine.game.course.begin(engine.part, engine.seating.dealer)
        return Deal(engine, self.players, before, scored.form.values() if scored.form and not scored.faulty else {})

    def _after(self, deal: Deal) -> game.Game:
        state = self._states[-1].copy()
        state.write(deal._engine.result)
        return state

    def _deal_node(self, deal: Deal) -> nodes.Mapping:
        return DealForm.write(self._writer, deal._values())

    def _record_of(self, deals: list[Deal], ending: Values) -> nodes.Mapping:
        by_part = [(each._engine.part, each._values()) for each in deals]
        return record_of(self._heading, by_part, ending, self._writer, self._states[0].course.whole)
