"""Made-up logs for the benchmarks to read."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from tallyhand.play.preference import simulation as preference
from tallyhand.play.scopone import simulation as scopone
from tallyhand.records.preference import recording as preference_recording
from tallyhand.records.scopone import recording as scopone_recording
from tallyhand.records.text.nodes import Mapping
from tallyhand.rules.preference.switches import SOCHI


def scopone_records(deals: int) -> list[Mapping]:
    """A record for each deal, as `simulate --save` writes them: 36 plays each."""
    setup = scopone.Simulation(("random", "random"), deals, seed=1, fixed_seats=True, keep_deals=True)
    return [scopone_recording.played_record(playing.deals, "Made up") for playing in scopone.simulate(setup)]


def preference_records(deals: int) -> list[Mapping]:
    """The same, of deals that were played out: 30 plays each."""
    setup = preference.Simulation(SOCHI, ("simple",) * 3, 10 * deals, seed=1, fixed_seats=True, keep_deals=True)
    played = islice((each for each in preference.playings(setup) if not each.deals[0].result.unplayed), deals)
    return [preference_recording.played_record(each.deals, SOCHI, each.outcomes[0].gains, "Made up") for each in played]


def long_game(deals: int) -> str:
    """One record of results, under the classic rules with blind passes and bombs."""
    return "game: preference\nplayers: [Anna, Boris, Vera]\ndeals:\n" + "".join(islice(_results(Random(1)), deals))


def _results(rng: Random) -> Iterator[str]:
    while True:
        declarer, whister = rng.sample(["Anna", "Boris", "Vera"], 2)
        level, tricks = rng.randint(6, 8), rng.randint(5, 9)
        yield f"  - {{declarer: {declarer}, contract: {level}H, whisters: {whister}, tricks: {tricks}}}\n"
        if rng.random() < 0.4:
            first = rng.randint(0, 6)
            blind = f", blind-pass: {whister}" if rng.random() < 0.2 else ""
            yield f"  - {{contract: all-pass, tricks: [{first}, 4, {6 - first}]{blind}}}\n"
