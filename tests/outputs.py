"""What every command prints and returns for the samples and the cases, to hold a refactoring to.

`python -m tests.outputs FOLDER [COMMAND...]` writes a file for each command. Run it before and after a change, and
compare the two folders with `diff`.
"""

import random
import re
import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner
from pytest import MonkeyPatch  # noqa: PT013

from tallyhand.cli.main import tallyhand
from tests.conftest import SHARED
from tests.records_by_hand import SAMPLES

FORMATS = ["", "--format json", "--format csv", "--format markdown"]
HANDS = [
    "--contract 7 --tricks 7,2,1 --preset sochi",
    "--contract 6S --tricks 4 --whisters 1 --players 4 --talon 'AS KS' --stake 2,5",
    "--contract 7H --half-whist --preset leningrad",
    "--contract misere --tricks 2 --preset rostov",
    "--contract all-pass --tricks 5,5,0",
    "--contract 5 --tricks 11",
    "--contract 8 --tricks 8,1,x --talon AS",
    "--pile '7S 7H 6D 5C AD 2D 3D 4D KD AS' --sweeps 1,0 --preset napoletano",
    "--pile '7S 7S ZZ'",
    "--cards 22 --diamonds 5 --settebello East --primiera 75,78",
    "--cards 44 --diamonds 5",
    "--points 3,2",
]
POSITIONS = [
    "--hand 'AS KS QS JS 7C 8C AD KD 9H 7H' --preset sochi",
    "--hand 'AS KS QS JS 7C 8C AD KD 9H 7H' --seat 2 --auction '6S'",
    "--hand 'AS KS QS JS 7C 8C AD KD 9H 7H' --auction '6S pass pass' --talon '10S AH' --preset sochi",
    "--hand 'AS KS QS JS 7C 8C AD KD 9H 7H' --seat 2 --contract 7H --declarer 1 --preset leningrad",
    "--hand 'AS KS QS JS 7C 8C AD KD 9H 7H' --auction 'pass pass pass' --preset rostov",
    "--hand '7D 7S 6H 5C AD 2D 3S KH QC' --table '4D 3H 2C JS'",
    "--hand 'AS AS'",
]
EVENINGS = {
    "--game preference --preset sochi --players Anna,Boris,Vera": "Anna 6H 5 Boris|pass 5 3 2|Vera misere 0|Boris 7|"
    "joins Gleb|list|undo|fix 1 Anna 6H 6 Vera|show|compare|help|settle|remove 2|nonsense|set convention=greedy",
    "--game preference --players Аня,Боря,Вера,Глеб --whole": "распас 5 3 2|help|Аня 6п 6 Боря|list|settle",
    "--game scopone --players Noi,Loro": "3 2|carte 22 denari 6 settebello Noi primiera Loro|9 9|list|undo|help|show",
}


def files(*patterns):
    return [file.as_posix() for pattern in patterns for file in sorted(Path().glob(pattern))]


def slips():
    """The samples, each with one word changed, to draw out many problems."""
    chance, texts = random.Random(0), [file.read_text("utf-8") for file in sorted(SAMPLES.glob("*.yaml"))]
    for text in texts:
        text = re.sub(r"(?m)^\s*#.*\n", "", text)
        words = list(re.finditer(r"[\w+-]+", text))
        for word in chance.choices(words, k=150):
            other = chance.choice([chance.choice(words)[0]] * 3 + ["", "11", "true", "[x]"])
            yield text[: word.start()] + other + text[word.end() :]


def commands():
    samples, small = files("samples/*.yaml"), files("cases/as-typed/*", "cases/written/*")
    wrong = files("cases/illegal*/*", "cases/refused*/*", "cases/slips/*", "cases/json/*")
    long = files("cases/*.yaml", "cases/club/*", "cases/released/*")
    for file in samples:
        for form in FORMATS:
            yield from (f"{command} {file} {form}" for command in ("score", "compare", "replay"))
            yield f"solve {file} --deal last {form}"
        yield from (f"score {file} {flags}" for flags in ("--steps", "--last", "--rows deals", "--svg -"))
        yield from (f"compare {file} --vary {each}" for each in ("preset=sochi,rostov", "napola=true,false"))
        yield f"advise {file} --effort 2"
    for form in FORMATS[:2]:
        yield f"replay samples/preference-played.yaml --deal 1 --hands --review {form}"
        yield f"replay samples/scopone-played.yaml --hands --review {form}"
        yield from (f"replay {file} --deal 1 --fair --effort 2 {form}" for file in files("samples/*-played.yaml"))
        yield from (f"{command} {hand} {form}" for command in ("score", "compare") for hand in HANDS)
        yield from (f"advise {position} --effort 4 {form}" for position in POSITIONS)
        yield f"compare --simulate --deals 20 --bots simple --seed 1 {form}"
        yield f"compare --games 2 --bots simple --preset sochi --seed 1 {form}"
        for game in ("scopone --bots greedy,random", "preference --bots club,simple,random"):
            yield from (f"simulate {game} {size} --seed 1 {form}" for size in ("--deals 12", "--games 1"))
        for folder in files("cases/totals/*", "samples/season"):
            yield from (f"{command} {folder} {form}" for command in ("score --total", "compare --total", "standings"))
    yield from (f"standings samples/season --by {by} {form}" for by in ("pair", "game", "board") for form in FORMATS)
    yield from ("standings samples/season --html -", "standings samples/season --since 2026-02-01 --until 3.4.2026")
    yield from (f"simulate {game} --deals 2 --bots expert:2 --seed 1 --save -" for game in ("scopone", "preference"))
    yield from (f"score {file}" for file in small + long)
    yield from (f"compare {file} --record {number}" for file in long for number in (1, 2, 5))
    yield from (f"replay {file}" for file in files("cases/preference-played.yaml", "cases/scopone-rules.yaml"))
    yield from (f"solve cases/solve/preference-open-deals.yaml --record {number}" for number in (1, 2))
    yield from (f"check {file} --format {form}" for file in wrong for form in ("text", "json", "github"))
    yield from ("check cases/as-typed cases/written samples", "check slips.yaml")
    yield from (f"rules {flags} {form}" for flags in ("", "sochi", "scopone", "гора", "--explain") for form in FORMATS)
    yield from ("rules sochi --format yaml", "schema", "new scopone --notation italian", "new preference --list")
    for number, (flags, lines) in enumerate(EVENINGS.items()):
        yield f"keep {number}.yaml --date 2026-01-02 {flags}", lines.replace("|", "\n")
        for line in lines.split("|"):
            yield f"keep {number}.yaml", line
        yield from (f"add {number}.yaml {lines.partition('|')[0]}", f"undo {number}.yaml --format json")
    for number, game in enumerate(("scopone", "preference", "preference --preset sochi --players 4")):
        flags = f"--name Anna --seed 1 --deals 2 --date 2026-01-02 --save game-{number}.yaml"
        bot = "greedy" if game == "scopone" else "simple"
        yield f"play {game} {flags} --bots {bot}", "help\nsheet\nlast\nhint\n" + "m1\n" * 60


def main(folder, *only):
    (folder := Path(folder).resolve()).mkdir(parents=True, exist_ok=True)
    written = {}
    with TemporaryDirectory() as scratch, MonkeyPatch.context() as patch:
        patch.chdir(scratch)
        shutil.copytree(SAMPLES, "samples", ignore=shutil.ignore_patterns("__*"))
        shutil.copytree(SHARED / "cases", "cases")
        Path("slips.yaml").write_text("---\n".join(slips()), "utf-8")
        for each in commands():
            line, typed = (each, None) if isinstance(each, str) else each
            arguments = shlex.split(line)
            if arguments[0] in only or not only:
                done = CliRunner().invoke(tallyhand, arguments, typed, catch_exceptions=False)
                shown = f"$ {line} [{done.exit_code}]\n{done.stdout}--- stderr\n{done.stderr}\n"
                written.setdefault(arguments[0], []).append(shown)
    for name, parts in written.items():
        (folder / f"{name}.txt").write_text("".join(parts), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
