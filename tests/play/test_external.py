import os
from pathlib import Path

import pytest

from tallyhand.play.bots import BotError, Program
from tests.conftest import python_bot, unix_only

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "first_legal_bot.py"
QUESTION = {"legal": [{"card": "2D", "takes": []}, {"card": "7D", "takes": ["3S", "4C"]}]}


def python(source):
    return python_bot("-S", "-c", source)


def answering(text):
    return python(f"input(); print({text!r})")


@pytest.mark.parametrize("legal", [QUESTION["legal"], ["pass", "6S"], [["7S", "8S"], ["7S", "9S"]]])
def test_the_example_bot_answers_any_question_with_its_first_legal_choice(legal):
    with Program(python_bot(EXAMPLE)) as program:
        assert [program.ask({"legal": legal}) for _ in range(3)] == [0, 0, 0]


def test_keys_and_cards_of_an_answer_may_come_in_any_order():
    with Program(answering('{"takes": ["4C", "3S"], "card": "7D"}')) as program:
        assert program.ask(QUESTION) == 1


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        (answering('{"card": "7D", "takes": []}'), "illegal"),
        (answering('{"card": "7D", "takes": ["3S", "4C", "4C"]}'), "illegal"),
        (answering("null"), "illegal"),
        (answering("7D"), "'7D', which is not JSON"),
        (answering("\x1b[31m"), r"'\\x1b\[31m', which is not JSON"),
        (python("print('[' * 50000)"), "not JSON"),
        (python("import os; os.write(1, bytes([255, 10]))"), "not JSON"),
        (python("while True: print(end='x' * 999)"), "not JSON"),
        (python("1 / 0"), r"exit status 1.*ZeroDivisionError"),
        (python("pass"), "stopped without an answer"),
    ],
    ids=range(10),
)
def test_a_bot_that_fails_is_named_with_what_it_did(name, complaint, capfd):
    with Program(name) as program, pytest.raises(BotError, match=complaint) as caught:
        program.ask(QUESTION)
    assert repr(name) in str(caught.value)
    assert capfd.readouterr() == ("", "")


def test_a_bot_that_does_not_even_read_is_timed_out():
    program = Program(python("import time; time.sleep(60)"), timeout=0.1)
    with pytest.raises(BotError, match=r"no answer in 0\.1 seconds"):
        program.ask({**QUESTION, "more than a pipe holds": "x" * 500_000})


def test_a_bot_may_write_any_amount_to_standard_error():
    with Program(python("import sys; input(); sys.stderr.write('x' * 500000); print(2)")) as program:
        assert program.ask({"legal": [1, 2]}) == 1


@pytest.mark.parametrize("name", ["exec:", "exec:  ", "exec:./no-such-program", "exec:'unclosed", "exec:."])
def test_a_command_that_cannot_start_is_a_bot_error(name):
    with pytest.raises(BotError, match="cannot start"):
        Program(name)


@unix_only
def test_closing_ends_a_stubborn_bot_and_its_children(tmp_path):
    os.mkfifo(tmp_path / "held")
    source = f"import os, time; held = open({str(tmp_path / 'held')!r}, 'w'); os.fork() and print(1, flush=True)"
    with Program(python(source + "; time.sleep(30); held.write('alive'); held.close()")) as program:
        held = (tmp_path / "held").open()
        program.ask({"legal": [1]})
    with held:
        assert held.read() == ""
