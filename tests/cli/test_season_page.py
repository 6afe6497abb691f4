"""The page of `standings --html`, as markup and in a browser."""

import html
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from tests.records_by_hand import SAMPLES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAMES = {"Anna": "<script>alert(1)</script>", "Boris": "=1+1", "Vera": "a;b &amp; \"{{ 7 }}'", "Dina": "\u202eDina"}
SEASON = "---\n".join(file.read_text(encoding="utf-8") for file in sorted((SAMPLES / "season").iterdir()))
ODD_SEASON = re.sub("|".join(NAMES), lambda name: json.dumps(NAMES[name[0]]), SEASON)
LONG = "Wolfeschlegelsteinhausenbergerdorff"
# The page allows no script, so another page holds it in a frame as wide as the screen, and measures it.
FRAME = """<iframe src="season.html" style="width: %dpx; border: 0" onload="
    const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
    const seen = all('svg').filter(each => each.getBoundingClientRect().width);
    const chart = seen[0], scale = chart.getBoundingClientRect().width / chart.viewBox.baseVal.width;
    const figures = all('.sheet text')
        .filter(each => /^[0-9 ]+$/.test(each.textContent) && each.getBoundingClientRect().width);
    document.body.textContent = JSON.stringify({
        too_wide: [page.documentElement, ...all('.scroll')].filter(each => each.scrollWidth > each.clientWidth).length,
        figures: Math.min(...figures.map(each => each.getAttribute('font-size') * each.getScreenCTM().a)),
        drawings: seen.length, lettering: 12 * scale, first: all('td')[1].textContent, scripts: page.scripts.length})
"></iframe>"""


class Parts(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], set()
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.add(data)


def test_names_stay_text_and_nothing_is_fetched(run):
    page = run("standings", "-", "--html", "-", "--title", "<i>", stdin=ODD_SEASON).stdout
    parts = Parts(page)
    assert {NAMES["Anna"], NAMES["Boris"], NAMES["Vera"], "\\u202eDina", "<i>"} <= parts.texts
    assert ({"script", "link", "img", "i"} & set(parts.tags), "\u202e" in page, "url(" in page) == (set(), False, False)
    places = {f"#{value}" for name, value in parts.attributes if name == "id"}
    assert {value for name, value in parts.attributes if name in ("href", "src")} == places


def test_the_page_has_the_standings_and_every_game_with_its_pulka(run, tmp_path):
    shown = run("standings", SAMPLES / "season", "--html", "season.html", "--format", "json").stdout
    page = (tmp_path / "season.html").read_text(encoding="utf-8")
    leader = json.loads(shown.splitlines()[0])["rows"][0]
    assert {leader["player"], f"{leader['balance']:+.2f}", "Balance in whists"} <= Parts(page).texts
    assert (page.count("<article"), page.count("<title>The pulka"), str(SAMPLES) in page) == (8 + 6, 7, False)


def test_the_page_tells_why_two_names_that_look_the_same_are_two(run):
    text = "---\n".join(f"game: preference\nbalance: {{{name}: 1, X: -1, Z: 0}}\n" for name in ("Аня", "Aня"))
    assert "Аня and Aня (with a Latin A) may be one" in run("standings", "-", "--html", "-", stdin=text).stdout


def test_every_other_sample_has_its_place(run):
    page = run("standings", *SAMPLES.glob("*.yaml"), "--html", "-", "--jobs", 2).stdout
    assert page.count("<article") == len(list(SAMPLES.glob("*.yaml")))


def test_a_page_replaces_a_file_only_by_force_and_never_a_record(run, tmp_path):
    (tmp_path / "club.yaml").write_text(SEASON, encoding="utf-8")
    (tmp_path / "old.html").write_text("old")
    assert "--force" in run("standings", "club.yaml", "--html", "old.html", status=2).stderr
    assert "one of the records" in run("standings", ".", "--html", "club.yaml", "--force", status=2).stderr
    run("standings", "club.yaml", "--html", "old.html", "--force", "--since", "2030")
    assert "No games from 2030" in (tmp_path / "old.html").read_text(encoding="utf-8")


def test_one_hand_is_scored_without_a_season(process):
    imports = process("score", "--points", "3,2", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert (b"scopone.score" in imports, b"season.total" in imports, b"season.names" in imports) == (True, False, False)


def test_only_the_page_imports_jinja_and_only_a_date_in_words_babel(process):
    text = b"game: preference\ndate: 2026-12-25T19:30\nbalance: {A: 1, B: -1, C: 0}\n"
    imports = process("standings", "-", "--since", "1.12.2026", stdin=text, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert (b"season.dates" in imports, b"jinja2" in imports, b"babel" in imports) == (True, False, False)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
@pytest.mark.parametrize(
    ("width", "season", "first"),
    [
        (375, SEASON, "Anna"),
        (375, SEASON.replace("Anna", LONG).replace("Boris", "Константин"), LONG),
        (1000, ODD_SEASON, NAMES["Anna"]),
    ],
    ids=["phone", "long name", "desk"],
)
def test_in_a_browser_nothing_is_too_wide_or_too_small(run, tmp_path, width, season, first):
    run("standings", "-", "--html", "season.html", stdin=season)
    (tmp_path / "frame.html").write_text(FRAME % width)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --allow-file-access-from-files --hide-scrollbars --dump-dom"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "frame.html").as_uri()]
    dumped = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180, check=True).stdout
    measured = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dumped, re.S)[1]))
    assert measured.pop("lettering") >= 10
    assert measured.pop("figures") >= 9
    assert measured == {"too_wide": 0, "drawings": 1 + 7 + 1, "first": first, "scripts": 0}
