"""`tallyhand solve`."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import click

from tallyhand.cli import flags, options
from tallyhand.cli.inputs import Inputs
from tallyhand.cli.kernels import explain_search
from tallyhand.cli.output import terminal
from tallyhand.cli.output.printer import Printer
from tallyhand.cli.pages.preference.solution import SolutionPage
from tallyhand.play.parallel import ordered_map
from tallyhand.records.preference.scored import ScoredDeal
from tallyhand.records.rule_choice.overrides import Overrides
from tallyhand.rules.wording import count

if TYPE_CHECKING:
    from tallyhand.rules.preference.deal import Deal


@click.command(
    short_help="Solve Preference deals with open cards.",
    epilog=options.examples("solve deal.yaml --table", "solve friday.yaml --deal 3 --after 12"),
)
@options.paths_argument("FILE")
@options.pick_options
@click.option("--table", is_flag=True, help="Also give the tricks for each declarer and strain.")
@click.option("--after", metavar="N", type=options.between(0, 30), help="Start after the first N recorded cards.")
@options.jobs_option
@options.rule_options
@options.format_option
@options.encoding_option
def solve(
    paths: tuple[str, ...],
    record: int | None,
    deal: int | None,
    table: bool,
    after: int | None,
    jobs: int,
    overrides: Overrides,
    output_format: str,
    encoding: str | None,
) -> None:
    """Give the declarer's tricks when all three see every card and play their best.

    A finished deal is solved from its first card, an unfinished one from where its plays stop. With a talon and no
    discard it also finds the best discard, and the highest contract that cannot be beaten.
    """
    inputs, printer = Inputs(overrides, encoding, record, deal, hushed="unfinished-deal"), Printer(output_format)
    flags.note_unused("--convention", "--target", "--stake", when="on the tricks of a deal")
    waiting: deque[SolutionPage] = deque()

    def deals_with_cards() -> Iterator[ScoredDeal]:
        for origin, score in inputs.preference_scores(inputs.records(paths), "'replay --review' solves its last plays"):
            waiting.append(page := SolutionPage(score.only(inputs.deal) if inputs.deal else score, origin))
            yield from page.unanswered.copy()

    deals = deals_with_cards()
    if (first := next(deals, None)) is not None:
        explain_search()
        from tallyhand.play.preference.answers import answer

        engines = (_followed(each, after, table) for each in chain([first], deals))
        with closing(ordered_map(partial(answer, wants_table=table, after=after), engines, jobs, batch=4)) as answers:
            for solved, each in enumerate(answers, 1):
                next(page for page in waiting if page.unanswered).add(each)
                while waiting and not waiting[0].unanswered:
                    printer.show(waiting.popleft())
                terminal.progress("deals solved", solved)
        for page in waiting:
            printer.show(page)
    elif waiting:
        inputs.fail("there is nothing to solve: no deal has all its 'hands' on record")
    inputs.exit()


def _followed(deal: ScoredDeal, after: int | None, table: bool) -> "Deal":
    from tallyhand.play.preference.answers import cards_to_follow

    if table and deal.engine.ending:
        terminal.note(f"deal {deal.number} is an ending, and --table needs a whole deal")
    if after is not None and after > (on_record := len(cards_to_follow(deal.engine))):
        cards = count(on_record, "card")
        terminal.note(f"deal {deal.number} can be followed for {cards} only, and is solved from there")
    return deal.engine
