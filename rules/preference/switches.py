"""The switches of Preference. The defaults are the classic game of 1971, and each preset is an instance."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from tallyhand.rules.house_rules import POSITIVE, GameRules, switch
from tallyhand.rules.preference.contracts import LEVELS, MISERE, Contract
from tallyhand.rules.preference.conventions import Convention
from tallyhand.rules.wording import Term, msg

_DESCRIPTION = msg("Preference as described in 1971, with two halves, blind play and bombs; the default")


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules(GameRules):
    game: ClassVar[str] = Term("Preference")
    preset: str = "classic"
    description: str = _DESCRIPTION
    target: int | None = switch(None, msg("the points that a pool holds"), numbers=POSITIVE)
    convention: Convention = switch("greedy", msg("who writes the trick whists and the consolation"))
    scale: int = switch(1, msg("multiplies a contract's hill and whists"), numbers=range(1, 3))
    whist_liability: Literal["full", "half"] = switch("full", msg("what a trick short of the defence's duty costs"))
    consolation: Literal["value"] | int = switch(
        "value", msg("whists for each undertrick: the contract's value, or a number"), numbers=range(POSITIVE.stop)
    )
    dealer_consolation: bool = switch(True, msg("the resting dealer writes consolation"))
    shortfall_cap: bool = switch(False, msg("no whister pays for more tricks than the pair is short"))
    shortfall_at_eight: Literal["both", "second", "split"] = switch(
        "both", msg("which of two whisters pays for the trick missed above seven")
    )
    ten: Literal["checked", "whisted"] = switch("checked", msg("a ten is checked with open cards, or whisted"))
    ten_consolation: bool = switch(True, msg("a checked ten that fails pays consolation"))
    both_pass: Literal["nothing", "half-whist"] = switch("half-whist", msg("what two passes at six or seven score"))
    six_spades_whist: bool = switch(
        True, msg("both defenders must whist at six spades"), also=("stalingrad", "сталинград")
    )
    talon_bonus: bool = switch(True, msg("at a table of four, the resting dealer writes for the talon's tricks"))
    made_contract: Literal["split", "pool"] = switch(
        "split", msg("a made contract goes half off the hill, or all in the pool")
    )
    aid: Literal["passers", "anyone", "off"] = switch("passers", msg("whose pools take what overflows a full pool"))
    all_pass_prices: tuple[int, ...] = switch(
        (1, 2, 4), msg("a trick's price through a run of all-passes"), numbers=POSITIVE
    )
    all_pass_reset: Literal["any-contract", "made-contract", "whisted-contract"] = switch(
        "any-contract", msg("what ends a run of all-passes")
    )
    all_pass_exit: tuple[int, ...] = switch(
        (6,),
        msg("the lowest bid after 1, 2, ... all-passes; it starts after the first, so the clubs' 6-7-8 is [7, 8]"),
        numbers=LEVELS,
    )
    all_pass_scoring: Literal["hill", "whists"] = switch(
        "hill", msg("an all-pass is written on the hill, or in whists")
    )
    all_pass_talon: bool = switch(True, msg("the talon leads the first two tricks of an all-pass"))
    clean_all_pass: Literal["hill", "pool"] = switch(
        "hill", msg("no trick in an all-pass comes off the hill, or goes in the pool")
    )
    clean_dealer: bool = switch(True, msg("the resting dealer is rewarded for no trick too"))
    amnesty: bool = switch(False, msg("the fewest tricks of an all-pass are taken off everyone's"))
    dealer_stays: bool = switch(True, msg("the dealer deals again after an all-pass, up to three"))
    third_deal_penalty: int = switch(0, msg("the hill for dealing three all-passes running"), numbers=range(11))
    blind: bool = switch(True, msg("blind bids, blind passes and bombs"))
    over_misere: Literal["no-talon", "nine", "either"] = switch(
        "no-talon",
        msg("misere is beaten only without the talon, or by any nine; with 'either', its bidder may answer the nine"),
    )
    free_misere: bool = switch(False, msg("any winner of the auction may declare misere"))
    hold: bool = switch(True, msg("an earlier seat may equal a bid ('here')"))
    invite: bool = switch(True, msg("the declarer may invite the resting dealer to share the deal"))
    leave_talon: bool = switch(True, msg("the declarer may leave the talon after seeing it"))
    halves: bool = switch(True, msg("a first half, a half-time and the 1971 endings"))
    excess: Literal["sum", "min", "max", "off"] = switch(
        "sum", msg("how first-half deals and all-passes cover made contracts")
    )
    first_half_declarer: Literal["eldest", "second"] = switch("eldest", msg("the seat that declares in the first half"))
    first_half_whist: Literal["first", "both"] = switch("first", msg("who whists in the first half"))
    first_half_open: bool = switch(True, msg("the first half is always played open"))
    talon_bonus_for_three: bool = switch(
        False, msg("at a table of three, each defender writes half of the talon's bonus")
    )
    dealer_whists: Literal["off", "liable", "free"] = switch(
        "off", msg("the resting dealer may whist if neither defender does, answering for the duty or free of it")
    )
    whist_pass_half: bool = switch(False, msg("a first defender who whisted may half-whist once the second has passed"))
    concede: Literal["off"] | int = switch(3, msg("the undertricks that a concession costs"), numbers=range(2, 4))
    total_target: Literal["none"] | int = switch(
        "none", msg("the game ends when the pools add up to this"), numbers=POSITIVE
    )
    race_prizes: Literal["none"] | tuple[int, int] = switch(
        "none",
        msg("a race: the whists on each other player for the first full pool, and for the lowest hill"),
        numbers=range(POSITIVE.stop),
    )

    @property
    def conflict(self) -> str | None:
        if self.total_target == "none":
            return None
        if self.aid != "off":
            return msg("the switch 'total-target' needs 'aid: off', and 'aid' is {aid}", aid=self.aid)
        if self.race_prizes != "none":
            return msg("'total-target' and 'race-prizes' are two ways to end a game; set one of them")
        return None

    def all_pools(self, players: int) -> int | None:
        """What the pools of a table hold together, if the game has a size."""
        return self.target and players * self.target if self.total_target == "none" else self.total_target

    def allows_no_talon(self, bid: Contract | None) -> bool:
        return self.over_misere == "no-talon" or (self.over_misere == "either" and bid == MISERE)


CLASSIC = Rules()
SOCHI = replace(
    CLASSIC,
    preset="sochi",
    description=msg("today's plain Preference: a greedy whist, answerable in full"),
    shortfall_at_eight="second",
    ten="whisted",
    ten_consolation=False,
    both_pass="nothing",
    six_spades_whist=False,
    talon_bonus=False,
    made_contract="pool",
    aid="anyone",
    all_pass_prices=(1, 2, 3),
    clean_all_pass="pool",
    clean_dealer=False,
    amnesty=True,
    dealer_stays=False,
    blind=False,
    over_misere="nine",
    invite=False,
    leave_talon=False,
    halves=False,
    excess="off",
)
LENINGRAD = replace(
    SOCHI,
    preset="leningrad",
    description=msg("Preference with hills and whists doubled, a gentlemanly whist and no aid"),
    convention="modern-gentleman",
    scale=2,
    whist_liability="half",
    ten="checked",
    aid="off",
    all_pass_prices=(2, 4, 6),
    all_pass_reset="made-contract",
)
ROSTOV = replace(
    SOCHI,
    preset="rostov",
    description=msg("Preference with all-passes paid in whists and a flat consolation"),
    convention="modern-gentleman",
    whist_liability="half",
    consolation=10,
    all_pass_prices=(1,),
    all_pass_scoring="whists",
    all_pass_talon=False,
)
PRESETS = {rules.preset: rules for rules in (CLASSIC, SOCHI, LENINGRAD, ROSTOV)}
