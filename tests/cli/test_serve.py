"""`serve`, as a browser without scripts uses it. `tests/browser/` has the rest."""

import os
import re
import socket
import subprocess
from html import unescape
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from werkzeug.datastructures import MultiDict

from tallyhand.cli.web.links import Links
from tallyhand.cli.web.site import site
from tallyhand.library.beginning import Beginning
from tallyhand.library.keeping import Keeper
from tallyhand.records.rule_choice.overrides import NO_OVERRIDES
from tests.conftest import COMMAND, unix_only
from tests.records_by_hand import SAMPLES

SOCHI = "game: preference\nplayers: [Anna, Boris, Vera]\nrules: sochi\ndeals:\n"
SIX = "Anna", "6♥", "Boris", "5"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "game.yaml").write_text(SOCHI, "utf-8")
    return tmp_path / "game.yaml"


class Phone:
    def __init__(self, file, role="scorer", language="en"):
        self.file, self.role, self.language = file, role, language
        self.restart()
        self.open("")

    def restart(self, renew=False):
        self.links = Links(str(self.file), renew)
        start = Beginning(None, None, None, NO_OVERRIDES, None, "2026-01-02")
        self.client = site(Keeper(str(self.file), None), start, self.links, {"localhost"}).test_client()
        self.home = f"/{getattr(self.links, self.role)}/"

    def open(self, query, **request):
        headers = {"Accept-Language": self.language}
        self.response = self.client.open(self.home + query, follow_redirects=True, headers=headers, **request)
        self.html, self.query = self.response.text, "?" + self.response.request.query_string.decode()
        return self

    @property
    def text(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", re.sub("</?span[^>]*>|\ufe0e", "", self.html))).split())

    def form(self, label):
        """Its method, and the fields that the button sends."""
        for method, form in re.findall('<form( method="post")?(.*?)</form>', self.html, re.S):
            for attributes, shown in re.findall("<button([^>]*)>(.*?)</button>", form):
                if unescape(re.sub("<[^>]*>|\ufe0e|↶ ", "", shown)) == label:
                    tags = " ".join([*re.findall('<input type="hidden"[^>]*>', form), attributes])
                    fields = re.findall(r'name="(\w+)" value="([^"]*)"', tags)
                    return bool(method), MultiDict((name, unescape(value)) for name, value in fields)
        raise AssertionError(f"no {label} in: {self.text}")

    def tap(self, *labels):
        for label in labels:
            is_post, fields = self.form(label)
            self.open("", **{"method": "POST", "data": fields} if is_post else {"query_string": fields})
        return self

    def type(self, text):
        fields = self.form("Next")[1]
        fields["answer"] = text
        return self.open("", query_string=fields)


def deals(file):
    return len(Keeper(str(file), None).read().score.deals)


def test_the_opening_questions_make_the_file(file):
    file.unlink()
    assert "not begun" in Phone(file, "watcher").text
    phone = Phone(file).tap("preference").type("Anna, Boris")
    assert "3 or 4 players" in phone.text
    phone.type("Anna, Boris, Vera").tap("sochi", "predator", "no", "1-2-3", "6", "whisted", "20", "none")
    assert not file.exists()
    _, fields = phone.form("Begin")
    assert "predator whist; a pool of 20" in phone.tap("Begin", *SIX, "Save").text
    phone.open("", method="POST", data=fields)
    assert deals(file) == 1


def test_a_deal_is_shown_with_its_reasons_before_it_is_saved(file):
    phone = Phone(file).tap(*SIX)
    assert ("Anna hill +2 6♥ down 1 at 2" in phone.text, file.read_text("utf-8")) == (True, SOCHI)
    assert "Saved." in phone.tap("Save").text
    assert file.read_text("utf-8") == SOCHI + "  - {declarer: Anna, contract: 6H, whisters: [Boris], tricks: 5}\n"


@pytest.mark.parametrize("between", ["nothing", "restart", "kill", "another deal", "undo"])
def test_an_entry_is_written_once(file, run, between):
    phone = Phone(file).tap(*SIX)
    preview, (_, fields), state = phone.query, phone.form("Save"), next(file.parent.glob("state/*/links/*"))
    before = state.read_bytes()
    phone.tap("Save")
    if between == "kill":  # after the record was written, and before the entry was noted
        state.write_bytes(before)
    if between in ("another deal", "undo"):
        run("add", file, "undo" if between == "undo" else "all-pass 3 3 4")
    if between != "nothing":
        phone.restart()
    text = file.read_bytes()
    assert re.search("Saved.|saved already", phone.open("", method="POST", data=fields).text)
    assert 'class="save"' not in phone.open(preview).html
    assert file.read_bytes() == text


def test_two_scorers_who_enter_one_deal_write_it_once(file):
    one, other = Phone(file).tap(*SIX), Phone(file).tap(*SIX)
    assert ["Saved." in each.tap("Save").text for each in (one, other)] == [True, True]
    assert deals(file) == 1


def test_an_entry_on_a_changed_sheet_is_kept_refused_and_offered_again(file, run):
    phone = Phone(file).tap(*SIX[:3])
    run("add", file, "all-pass 3 3 4")
    assert "has changed since" in phone.open(phone.query).text
    assert ("Nothing was saved" in phone.tap("5", "Save").text, deals(file)) == (True, 1)
    assert ("Saved." in phone.tap("Save").text, deals(file)) == (True, 2)


def test_the_sheet_that_counts_is_the_one_on_the_first_screen(file, run):
    tapping, typing = Phone(file), Phone(file)
    run("add", file, "Anna 6H 5 Boris")
    for phone in (tapping.tap(*SIX), typing.type("Anna 6H 5 Boris")):
        assert re.search("Nothing was saved.* Deal 1, .* Deal 2, ", phone.tap("Save").text)
    assert deals(file) == 1


def test_saved_is_said_only_of_what_is_on_the_sheet(file, run):
    one = Phone(file).tap(*SIX[:3])
    other = Phone(file).open(one.query)
    one.tap("5", "Save")
    assert "Nothing was saved" in other.tap("6", "Save").text
    run("undo", file)
    assert "Saved." not in one.open(one.query).text


def test_a_file_that_has_gone_is_not_taken_for_a_new_game(file):
    phone = Phone(file)
    file.unlink()
    assert ("No such file" in phone.open("").text, "<form" in phone.html) == (True, False)


def test_a_correction_shows_the_deal_and_a_wrong_answer_leaves_its_question(file):
    file.write_text(SOCHI.replace("Anna", "Undo"), "utf-8")
    phone = Phone(file).tap("Undo", *SIX[1:], "Save").open("?line=fix+1")
    assert re.search("Undo plays 6♥.* Who declared", phone.text)
    assert re.search("'11'.* How many tricks", phone.tap("Undo", *SIX[1:3]).type("11").text)


def test_an_undo_that_would_now_do_something_else_is_offered_again(file):
    phone = Phone(file).tap(*SIX, "Save").type("stake 2").tap("Save", "Undo")
    phone.restart()
    assert ("Nothing was saved" in phone.tap("Save").text, deals(file)) == (True, 1)


def test_all_else_that_the_prompt_does(file, run):
    phone = Phone(file).tap("A new player").type("Gleb").tap("Save", "all-pass", "3", "3", "4", "Save")
    phone.open("?line=fix+1").tap("Insert a deal before it", "Anna", "misere", "1", "Save")
    phone.open("?line=hill+Vera").tap("4", "Save", "A rule", "predator", "Save", "Undo", "Save")
    assert "Who pays whom" in phone.type("settle").text
    (typed := file.with_name("typed.yaml")).write_text(SOCHI, "utf-8")
    lines = "joins Gleb\nall-pass 3 3 4\ninsert 1 Anna misere 1\nhill Vera 4"
    run("keep", typed, stdin=lines)
    assert file.read_text("utf-8") == typed.read_text("utf-8")


def test_a_typed_line_is_asked_about_or_comes_back(file):
    phone = Phone(file).type("Anna 6H 5 Borris")
    assert ("did you mean 'Boris'" in phone.text, 'value="Anna 6H 5 Borris" maxlength' in phone.html) == (True, True)
    assert "How many tricks did Anna take?" in phone.type("Anna 6H Boris").text
    assert "down 1" in phone.type("5").text
    assert "more than one way" in phone.open("").type("Anna 6H Boris -1").text


def test_an_error_is_shown_with_its_line_and_can_be_undone(file):
    file.write_text(SOCHI + "  - {declarer: Anna, contract: 5H}\n", "utf-8")
    assert "line 5: " in Phone(file, "watcher").text
    assert "Who declared?" in Phone(file).tap("Undo", "Save").text
    file.write_text("", "utf-8")
    assert "0 records" in Phone(file).text


@pytest.mark.parametrize(("number", "sample"), list(enumerate(sorted(SAMPLES.glob("*.yaml")))))
def test_every_sample_has_its_page(file, number, sample):
    file.write_bytes(sample.read_bytes())
    phone = Phone(file, language=("en", "ru-RU,en;q=0.5", "it")[number % 3])
    assert (phone.response.status_code, f'lang="{phone.language[:2]}"' in phone.html) == (200, True)
    assert phone.open("?line=fix+1").response.status_code == 200


def test_a_russian_page_has_no_english(file):
    file.write_text(SOCHI.replace("Anna, Boris, Vera", "Аня, Боря, Вера"), "utf-8")
    phone = Phone(file, language="ru")
    for label in ("Аня", "6♥", "Боря", "5", "Записать"):
        assert set(re.findall("[A-Za-z]+", phone.tap(label).text)) == {"game"}


def test_names_and_notes_stay_text(file):
    name = "<script>♥</script>\"'"
    file.write_text(SOCHI.replace("Anna", '"<script>♥</script>\\"\'"') + "title: <i>{{7*7}}♦\n", "utf-8")
    phone = Phone(file).tap(name, "misere", "0", "Save")
    assert (name in phone.text, "<i>{{7*7}}" in phone.text, deals(file)) == (True, True, 1)
    assert re.findall("<script[^>]*>|<i>", phone.html) == ['<script src="page.js" defer>']


def test_a_watcher_changes_nothing_and_learns_no_link(file):
    _, fields = Phone(file).tap(*SIX).form("Save")
    watcher = Phone(file, "watcher")
    assert not re.search(f"<form|<button|{watcher.links.scorer}", watcher.open("?line=undo").html)
    assert (watcher.open("", method="POST", data=fields).response.status_code, deals(file)) == (403, 0)


@pytest.mark.parametrize("path", ["/", "/page.css", "/version", "/x/", "/x/page.js", "/é/", "/static/page.js"])
def test_nothing_is_served_without_a_secret(file, path):
    assert Phone(file).client.get(path).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://elsewhere"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}, {"Host": "elsewhere:1971"}],
)
def test_another_site_cannot_post(file, headers):
    phone = Phone(file).tap(*SIX)
    response = phone.client.post(phone.home, data=phone.form("Save")[1], headers=headers)
    assert (response.status_code, deals(file)) == (403, 0)
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


def test_links_outlive_the_server_until_they_are_renewed(file):
    phone, other = Phone(file), Phone(file.with_name("other.yaml"))
    home = phone.home
    phone.restart()
    assert home == phone.home != other.home
    phone.restart(renew=True)
    assert phone.client.get(home).status_code == 403


@unix_only
def test_the_secrets_are_the_users_alone(file):
    Phone(file)
    assert [each.stat().st_mode & 0o77 for each in file.parent.glob("state/tallyhand/links/*")] == [0]


def test_the_command_prints_two_links_and_limits_a_request(file):
    command = [*COMMAND, "serve", file.with_name("new.yaml"), "--port", "0", "--preset", "sochi", "--players", "A,B,C"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as server:
        try:
            links = [server.stdout.readline().split()[-1] for _ in range(2)]
            pages = [build_opener(ProxyHandler({})).open(link).read().decode() for link in links]
            assert ["Who declared?" in page for page in pages] == [True, False]
            where = urlsplit(links[0])
            assert where.hostname == "127.0.0.1"
            with socket.create_connection((where.hostname, where.port)) as line:
                line.sendall(
                    f"POST {where.path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n".encode()
                )
                assert b" 413 " in line.recv(100)
        finally:
            server.terminate()


def test_a_port_that_is_taken_is_named(run, file):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in run("serve", file, "--port", taken.getsockname()[1], status=2).stderr


def test_a_wrong_answer_to_an_opening_question_is_told_the_words_of_its_language(file):
    file.unlink()
    phone = Phone(file, language="ru").open("?agreed=preference&agreed=A,B,C&agreed=sochi&agreed=x")
    assert re.search("жлобский, обычный, .* или джентльменский", phone.text)
