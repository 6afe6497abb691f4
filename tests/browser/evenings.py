"""`serve` in Chromium, at a phone's size. `make test-browser` runs these."""

import os
import re
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import COMMAND

A, B = "Anna & Carla", "Bruno & Dario"
EVENINGS = {
    "--players Anna,Boris,Vera,Gleb --preset sochi --target 4": {
        "Anna 6H 5 Boris": "Anna|6♥|Boris|5",
        "Vera 7S =, both, tricks Gleb 2": "Vera|7♠|both|7|2",
        "all-pass Vera 3 Gleb 3 Anna 4": "all-pass|3|3|4",
        "Boris 6D half": "Boris|6♦|Anna: half-whist",
        "Boris 8NT pass": "Boris|8NT|none",
        "Gleb misere 0": "Gleb|misere|0",
    },
    "--game scopone --players Anna,Bruno,Carla,Dario --preset scopone": {
        "cards Anna diamonds Anna settebello Bruno primiera tie sweeps 1 0": f"1–0|{A}|{A}|{B}|tie",
        "cards tie diamonds Bruno settebello Anna primiera Bruno sweeps 2 1": f"2–1|tie|{B}|{A}|{B}",
        "cards Anna diamonds tie settebello Anna primiera Anna sweeps 0 0": f"0–0|{A}|tie|{A}|{A}",
        "cards Bruno diamonds Anna settebello Anna primiera Anna sweeps 0 2": f"0–2|{B}|{A}|{A}|{A}",
    },
}
SOCHI, SIX = next(iter(EVENINGS)), "Anna|6♥|Boris|5"
SOON = 2000


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert chromium, "install Chromium first"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


class Table:
    def __init__(self, browser, folder):
        self.browser, self.file, self.port, self.phones = browser, folder / "game.yaml", 0, []

    def start(self, flags):
        command = [*COMMAND, "serve", self.file, "--port", str(self.port), "--date", "2026-01-02", *flags.split()]
        state = {"XDG_STATE_HOME": str(self.file.parent)}
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | state)
        self.links = [self.server.stdout.readline().split()[-1] for _ in range(2)]
        self.port = urlsplit(self.links[0]).port

    def kill(self):
        self.server.kill()
        self.server.communicate()

    def phone(self, watches=False):
        context = self.browser.new_context(viewport={"width": 360, "height": 680}, has_touch=True, locale="en")
        self.phones.append(page := context.new_page())
        page.goto(self.links[watches])
        return page

    @property
    def deals(self):
        return self.file.read_text("utf-8").count("\n  - ")


@pytest.fixture
def table(browser, tmp_path):
    yield (table := Table(browser, tmp_path))
    table.kill()
    for page in table.phones:
        page.context.close()


def button(page, label):
    return page.get_by_role("button", name=re.compile(f"^{label}\ufe0e?$"))


def tap(page, labels):
    for label in labels.split("|"):
        button(page, label).click()
        page.wait_for_selector("body[aria-busy=false]")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("flags", EVENINGS)
def test_an_evening_of_taps_by_two_scorers_and_with_a_kill_gives_the_typed_file(table, run, flags):
    table.start(flags)
    scorers, watcher = [table.phone(), table.phone()], table.phone(watches=True)
    for number, taps in enumerate(EVENINGS[flags].values(), 1):
        page = scorers[number % 2]
        assert taps.count("|") + 2 <= 6
        tap(page, taps)
        if number == 3:
            table.kill()
            button(page, "Save").click()
            for each in (page, watcher):
                expect(each.locator("#connection")).to_contain_text("No connection")
            table.start(flags)
        else:
            button(page, "Save").click()
        expect(page.locator(".saved")).to_be_visible()
        assert table.deals == number
        for each in (*scorers, watcher):
            expect(each.locator("#last")).to_contain_text(f"Deal {number},", timeout=SOON)
    expect(watcher.locator("#top")).to_contain_text(re.compile("The game is over|win the match"))
    run("keep", "typed.yaml", "--date", "2026-01-02", *flags.split(), stdin="\n".join(EVENINGS[flags]))
    assert table.file.read_bytes() == table.file.with_name("typed.yaml").read_bytes()


def test_a_double_tap_a_reload_and_the_back_button_write_nothing_more(table):
    table.start(SOCHI)
    page = table.phone()
    for label in (*SIX.split("|"), "Save"):
        button(page, label).dblclick(delay=80)
    for step in (page.reload, page.go_back, page.go_forward):
        expect(page.locator(".saved")).to_be_visible()
        step()
    expect(button(page, "Save")).to_have_count(0)
    assert (table.deals, "whisters: [Boris], tricks: 5" in table.file.read_text("utf-8")) == (1, True)


def test_a_save_whose_answer_is_lost_is_sent_again_and_written_once(table):
    table.start(SOCHI)
    tap(page := table.phone(), SIX)
    page.route(table.links[0], lambda route: (route.fetch(), route.abort()), times=1)
    tap(page, "Save")
    expect(page.locator(".saved")).to_be_visible()
    assert table.deals == 1


def test_what_is_half_entered_outlives_a_change_and_an_error(table, run):
    table.start(SOCHI)
    tap(page := table.phone(), "Boris|6♥")
    page.get_by_label("Or type the answer").fill("Ver")
    text = table.file.read_text("utf-8")
    table.file.write_text(text + "  - {contract: 5H}\n", "utf-8")
    expect(page.locator("#trouble")).to_contain_text("line 7:", timeout=SOON)
    table.file.write_text(text, "utf-8")
    run("add", table.file, "all-pass 3 3 4")
    expect(page.locator("#last")).to_contain_text("all-pass", timeout=SOON)
    expect(page.locator("#answer")).to_have_value("Ver")
    tap(page, "Next|6|Save")
    assert table.deals == 1
    tap(page, "Save")
    assert table.deals == 2


def test_a_deal_can_be_entered_with_the_keyboard_alone(table):
    table.start(SOCHI)
    page = table.phone()
    for tabs in (1, 4, 1, 6, 1):
        for key in ["Tab"] * tabs + ["Enter"]:
            page.keyboard.press(key)
        page.wait_for_selector("body[aria-busy=false]")
    assert "{declarer: Anna, contract: 6H, whisters: [Boris], tricks: 5}" in table.file.read_text("utf-8")
