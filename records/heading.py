"""What the records of both games begin with."""

from tallyhand.records.forms import Annotated, Form, key
from tallyhand.records.kinds import Kind, choice, items_of
from tallyhand.records.nodes import Mapping, Node, Scalar
from tallyhand.records.numbers import whole
from tallyhand.records.overrides import Overrides, R
from tallyhand.records.players import player
from tallyhand.records.spelling import keyword
from tallyhand.records.switches import with_settings
from tallyhand.rules.cards import Seat
from tallyhand.rules.switches import POSITIVE, settings

FORMAT = 1
GAMES = ("scopone", "preference")


class RecordForm(Annotated):
    what = "a record"
    game = key(choice(GAMES, "a game"), "scopone or preference")
    format = key(whole(range(FORMAT, FORMAT + 1)), "the version of the record format")
    target = key(whole(POSITIVE), "the points that win the match, or the size of the pool")

    def own_rules(self, named: R | None, default: R, overrides: Overrides) -> R:
        """The rules by which the record is judged. The target may stand in them or beside them."""
        rules = named or default
        if self.target is not None:
            if rules.target != self.target and _has_key(self.at("rules"), "target") and named:
                self.error(
                    "target", "contradiction", f"the target is {self.target} here, but {rules.target} in 'rules'"
                )
            rules = with_settings(rules, (("target", self.target),))
        return rules if named else overrides.as_own(rules)


class DealForm(Annotated):
    what = "a deal"
    dealer = key(player, "who dealt; otherwise the player whose turn it is")

    def dealt_by(self, due: Seat, is_first: bool) -> Seat:
        """A dealer out of turn is followed, with a warning. The first deal may name anyone."""
        if self.dealer is None:
            return due
        if self.dealer != due and not is_first:
            names = self.reader.names
            self.reader.warn(
                self.at("dealer"), "out-of-turn", f"{names[self.dealer]} deals, but it is {names[due]}'s turn"
            )
        return self.dealer


def deal_list(deal: type[Form]) -> Kind[list[Node]]:
    """The deals stay nodes until their turn comes, so that one bad deal does not hide the others."""
    return Kind(
        lambda reader, node: items_of(reader, node, "a list of deals"), {"type": "array", "items": deal.schema()}
    )


def _has_key(node: Node, name: str) -> bool:
    return isinstance(node, Mapping) and any(isinstance(k, Scalar) and keyword(k.text) == name for k, _ in node.pairs)


def misplaced(name: str, deal: type[Form], presets: dict[str, R]) -> str | None:
    """Where a key belongs that someone put at the top of a record."""
    if name in deal.keys:
        return "it belongs in a deal, under 'deals'"
    is_switch = name == "preset" or name in settings(next(iter(presets.values())))
    return "it belongs under 'rules'" if is_switch else None
