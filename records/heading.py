"""What the records of both games begin with."""

from collections.abc import Iterable
from contextlib import suppress

from tallyhand.records.rule_choice.overrides import Overrides, R, with_settings
from tallyhand.records.spelling import keyword
from tallyhand.records.terms import other_words
from tallyhand.records.text.nodes import Lines, Mapping, Node, Scalar
from tallyhand.records.values.forms import Annotated, Form, key
from tallyhand.records.values.kinds import NOTHING, Kind, choice, items_of
from tallyhand.records.values.numbers import count, whole
from tallyhand.records.values.players import player
from tallyhand.records.values.reader import Reader, ReportedError
from tallyhand.rules.cards import Seat
from tallyhand.rules.house_rules import POSITIVE, settings
from tallyhand.rules.wording import msg

FORMAT = 1
GAMES = ("scopone", "preference")
game_kind = choice(GAMES, msg("a game"), other_words(GAMES))
SIMULATED = "Simulated with seed"
"""How the note of a simulation's record begins."""


class RecordForm(Annotated):
    what = msg("a record")
    game = key(game_kind, msg("scopone or preference"))
    format = key(whole(range(FORMAT, FORMAT + 1)), msg("the version of the record format"))
    target = key(whole(POSITIVE), msg("the points that win the match, or the size of the pool"))
    expect_after = key(
        count, msg("how many deals and entries the record's 'expect' speaks of, if the game has gone on")
    )

    def own_rules(self, named: R | None, default: R, overrides: Overrides) -> R:
        """The rules by which the record is judged. The target may stand in them or beside them."""
        rules = named or default
        if self.target is not None:
            if named and named.target != self.target and self.sets("target"):
                message = msg(
                    "the target is {target} here, but {other} in 'rules'", target=self.target, other=rules.target
                )
                self.error("target", "contradiction", message)
            rules = with_settings(rules, (("target", self.target),))
        return rules if named else overrides.as_own(rules)

    def expected_at(self, lines: int) -> int | None:
        """After how many of its deals and entries the record's `expect` is checked. None if that cannot be read."""
        if "expect-after" in self.unreadable:
            return None
        return lines if self.expect_after is None else min(self.expect_after, lines)

    def sets(self, switch: str) -> bool:
        """Whether the record's `rules` name this switch themselves."""
        rules = self.nodes.get("rules")
        return isinstance(rules, Mapping) and any(
            isinstance(name, Scalar) and keyword(name.text) == switch and value.text not in NOTHING
            for name, value in rules.pairs
            if isinstance(value, Scalar)
        )


class DealForm(Annotated):
    what = msg("a deal")
    dealer = key(player, msg("who dealt; otherwise the player whose turn it is"))

    def dealt_by(self, due: Seat, is_first: bool) -> Seat:
        """A dealer out of turn is followed, with a warning. The first deal may name anyone."""
        if self.dealer is None:
            return due
        if self.dealer != due and not is_first:
            names = self.reader.names
            message = msg("{dealer} deals, but it is {due}'s turn", dealer=names[self.dealer], due=names[due])
            self.reader.warn(self.at("dealer"), "out-of-turn", message)
        return self.dealer


def read_only(reader: Reader, deal: type[Form], nodes: Iterable[Node]) -> None:
    """Deals that cannot be judged may still have words that cannot be read."""
    for number, node in enumerate(nodes, 1):
        reader.deal_number = number
        with suppress(ReportedError):
            deal(reader, node).read()
    reader.deal_number = None


def deal_list(game: str) -> Kind[list[Node]]:
    """The deals stay nodes until their turn comes, so that one bad deal does not hide the others."""
    schema = {"type": "array", "items": {"$ref": f"#/definitions/{game}-deal"}}
    wanted = msg("a list of deals")
    return Kind(lambda reader, node: items_of(reader, node, wanted), schema, lambda _writer, nodes: Lines(nodes))


def home_of(name: str, deal: type[Form], presets: dict[str, R]) -> str | None:
    """The key under which a key belongs that someone put at the top of a record."""
    if name in deal.keys:
        return "deals"
    return "rules" if name == "preset" or name in settings(next(iter(presets.values()))) else None
