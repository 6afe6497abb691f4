"""The Scopone expert's styles and weights, from all zero. It only ever meets itself."""

from collections.abc import Iterator

from tallyhand.play.compiling import compile_now
from tallyhand.play.scopone import kernel
from tallyhand.play.scopone.expert import Tuning
from tallyhand.play.scopone.styles import Style, styles_from
from tuning import scopone_ascent, scopone_fits


def tuned(share: float = 1) -> Iterator[tuple[str, object]]:
    """With a smaller `share` of the work, the numbers are rougher."""
    compile_now(kernel.__name__)

    def some(amount: int) -> int:
        return max(2, round(share * amount))

    yield "PLAYOUT", (playout := scopone_ascent.far_sighted(some(8000)))
    yield "WARY", (wary := scopone_ascent.short_sighted(some(3000)))

    # The expert reads its partner by its own style, so that style is fitted again to the play that it brings about.
    style, habit = Style(whim=scopone_fits.WHIM), 0.0
    for generation in range(2):
        tuning = Tuning(styles_from(playout, style, wary), habit, solved=1)
        deals = scopone_fits.self_play(tuning, some(120), 1000, f"generation {generation}")
        style = scopone_fits.style_of(deals)
    tuning = tuning._replace(styles=styles_from(playout, style, wary))
    yield "HABIT", (habit := scopone_fits.habit(tuning, deals, some(2500)))
    yield "SOLVED", (solved := scopone_fits.solved(tuning, deals, some(2500)))
    deals = scopone_fits.self_play(tuning._replace(habit=habit, solved=solved), some(200), 2000, "last generation")
    yield "EXPERT", scopone_fits.style_of(deals)
