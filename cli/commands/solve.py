"""`tallyhand solve`."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tallyhand.cli import flags, options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.options import explain_search
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.solve import SolutionPage
from tallyhand.library.sources import Origin
from tallyhand.play import compiling
from tallyhand.play.parallel import ordered_map
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.records.scopone.scored import ScoponeScore
from tallyhand.records.scopone.words import DECKS
from tallyhand.rules.wording import msg, plural

if TYPE_CHECKING:
    from tallyhand.cli.pages.scopone.solve import EndingsPage

_Search: TypeAlias = Callable[[], Any]
"""It gives the answer that its page waits for, and can be sent to a worker."""
_LONG_INPUT = 8000
"""Bytes that hold some thirty deals, which plain Python solves no sooner than the compiled search can be loaded."""


@flags.command(
    msg(
        "Give the result when all see every card and play their best.\n\n"
        "In Preference it is the declarer's tricks. A finished deal is solved from its first card, an unfinished one "
        "from where its plays stop. With a talon and no discard it also finds the best discard, and the highest "
        "contract that cannot be beaten.\n\n"
        "In Scopone it is the points after each possible play, in an ending of up to 24 plays: where an unfinished "
        "deal stops, or --after so many plays."
    ),
    "solve deal.yaml --table",
    "solve friday.yaml --deal 3 --after 12",
    "solve scopone.yaml --after 20",
)
@options.paths_argument("FILE")
@flags.section(options.INPUT)
@options.pick_options
@options.encoding_option
@flags.section(options.SEARCH)
@flags.option("--table", is_flag=True, help=msg("Preference: also give the tricks for each declarer and strain."))
@flags.option("--after", metavar="N", type=flags.between(0, 40), help=msg("Start after the first N recorded cards."))
@options.jobs_option
@options.rule_options
@flags.section(options.OUTPUT)
@options.notation_option
@options.format_option
def solve(
    paths: tuple[str, ...],
    record: int | None,
    deal: int | None,
    table: bool,
    after: int | None,
    notation: str | None,
    jobs: int,
    overrides: Overrides,
    output_format: str,
    encoding: str | None,
) -> None:
    inputs, printer = Inputs(overrides, encoding, record, deal, hushed="unfinished-deal"), Printer(output_format)
    for flag in flags.given("--convention", "--target", "--stake"):
        terminal.note(msg("{flag} has no effect on the best play of a deal", flag=flag))
    if output_format not in ("table", "markdown"):
        for flag in flags.given("--notation"):
            terminal.note(
                msg("{flag} has no effect on JSON and CSV, whose cards are always in standard notation", flag=flag)
            )
    waiting: deque[SolutionPage | EndingsPage] = deque()
    passed_over = False

    def searches() -> Iterator[_Search]:
        nonlocal passed_over
        for origin, score in inputs.scores(inputs.records(paths)):
            picked = score.only(inputs.deal) if inputs.deal else score
            if isinstance(picked, ScoponeScore):
                shown = replace(picked, notation=DECKS[notation].names) if notation else picked
                if endings := _endings(shown, origin, inputs, after, table):
                    waiting.append(endings)
                    yield from _scopone_searches(endings)
                passed_over = True
            else:
                inputs.note(origin, [msg("--notation has no effect on Preference")] if notation else [])
                waiting.append(page := SolutionPage(picked, origin))
                yield from (_preference_search(each, after, table) for each in page.unanswered.copy())

    wanted = searches()
    if (first := next(wanted, None)) is not None:
        explain_search()
        if not (record or deal) and sum(map(_size_of, paths)) > _LONG_INPUT:
            compiling.skip_plain_start()
        with closing(ordered_map(_run, chain([first], wanted), jobs, batch=4)) as answers:
            for solved, each in enumerate(answers, 1):
                next(page for page in waiting if page.unanswered).add(each)
                while waiting and not waiting[0].unanswered:
                    printer.show(waiting.popleft())
                terminal.progress(msg("deals solved"), solved)
        for page in waiting:
            printer.show(page)
    elif waiting:
        inputs.fail(msg("there is nothing to solve: no deal has all its 'hands' on record"))
    elif passed_over and not inputs.left_out:
        inputs.fail(msg("there is nothing to solve"))
    inputs.exit()


def _size_of(path: str) -> int:
    with suppress(OSError):  # it is reported when its turn comes
        return Path(path).stat().st_size
    return 0


def _run(search: _Search) -> Any:
    return search()


def _endings(
    score: ScoponeScore, origin: Origin, inputs: Inputs, after: int | None, table: bool
) -> "EndingsPage | None":
    """A record with no ending to solve is passed over, with the reason for its last deal that has cards."""
    from tallyhand.cli.pages.scopone.solve import EndingsPage  # here and below: only the game in hand loads its kernel

    page = EndingsPage(score, origin, after)
    if page.unanswered:
        inputs.note(origin, [msg("--table has no effect on Scopone")] if table else [])
        return page
    if with_cards := [deal for deal in score.deals if deal.engine]:
        last = with_cards[-1]
        why = msg("Scopone deal {deal} is passed over: {reason}", deal=last.number, reason=page.why_unsolved(last))
    else:
        why = msg("Scopone is passed over where no deal has its 'hands' or 'plays' on record")
    inputs.note(origin, [why])
    return None


def _scopone_searches(page: "EndingsPage") -> Iterator[_Search]:
    from tallyhand.play.scopone.solver import PLAIN_PLAYS, solved

    for number, start in page.unanswered.copy():
        if page.after is not None and page.after > len(start.moves):
            terminal.note(
                plural(
                    "deal {deal} has {n} play only, and is solved from there",
                    "deal {deal} has {n} plays only, and is solved from there",
                    len(start.moves),
                    deal=number,
                )
            )
        if start.plays_left > PLAIN_PLAYS and not compiling.CAN_COMPILE:
            terminal.note(
                plural(
                    "deal {deal} has {n} play left, which can take minutes in plain Python",
                    "deal {deal} has {n} plays left, which can take minutes in plain Python",
                    start.plays_left,
                    deal=number,
                )
            )
        yield partial(solved, start)


def _preference_search(deal: ScoredDeal, after: int | None, table: bool) -> _Search:
    from tallyhand.play.preference.analysis import answer, cards_to_follow

    if table and deal.engine.ending:
        terminal.note(msg("deal {deal} is an ending, and --table needs a whole deal", deal=deal.number))
    if after is not None and after > (on_record := len(cards_to_follow(deal.engine))):
        terminal.note(
            plural(
                "deal {deal} can be followed for {n} card only, and is solved from there",
                "deal {deal} can be followed for {n} cards only, and is solved from there",
                on_record,
                deal=deal.number,
            )
        )
    return partial(answer, deal.engine, wants_table=table, after=after)
