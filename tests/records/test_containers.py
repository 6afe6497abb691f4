"""JSON Lines, JSON arrays and gzip: whole, broken and beyond the limits."""

import gzip
import io
import json
import zlib

import pytest
import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

import tallyhand
from tallyhand.records.text import files

MOST_BYTES = 8 << 20


def record(number, contract="8H"):
    deal = {"declarer": "Anna", "contract": contract, "whisters": []}
    players, note = ["Anna", "Boris", "Vera"], '\U0001f600 "}, {" \\'
    return {"game": "preference", "id": number, "note": note, "players": players, "deals": [deal, deal]}


FORMS = {
    "lines": lambda texts: "".join(f"{text}\n" for text in texts),
    "one-line array": lambda texts: f"[{','.join(texts)}]",
    "array of lines": lambda texts: "[\n" + ",\n".join(texts) + "\n]\n",
}
ARRAYS = ["one-line array", "array of lines"]
CONTAINERS = {
    **{name: lambda records, form=form: form(map(json.dumps, records)) for name, form in FORMS.items()},
    "pretty array": lambda records: json.dumps(records, indent=2, sort_keys=True),
    "array with tabs": lambda records: json.dumps(records, indent="\t"),
    "array at the margin": lambda records: json.dumps(records, indent=0),
    "documents": lambda records: "".join(f"---\n{json.dumps(each)}\n" for each in records),
    "yaml": yaml.safe_dump_all,
}
RECORDS = [record(number) for number in range(1, 5)]


def problems(data):
    return tallyhand.check(*tallyhand.loads(data))


def ids_scored(data):
    return [int(tallyhand.score(each).form.id) for each in tallyhand.loads(data) if not tallyhand.check(each)]


@pytest.mark.parametrize("block", [7, 1 << 16])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("container", CONTAINERS)
def test_a_problem_is_placed_and_traced_in_every_container(container, pack, block, monkeypatch):
    monkeypatch.setattr(files, "_BLOCK", block)
    bad = record("row 3") | {"deals": [record(0)["deals"][0], record(0, "5H")["deals"][0]]}
    text = CONTAINERS[container]([*RECORDS[:2], bad, RECORDS[3]])
    [problem] = problems(io.BytesIO(pack(text.encode())))
    assert text.split("\n")[problem.line - 1][problem.column - 1 :].startswith("5H")
    assert (problem.record, problem.deal, problem.play, problem.id) == (3, 2, None, "row 3")


def broken(place, data):
    texts = [json.dumps(each, sort_keys=data.draw(st.booleans())) for each in RECORDS]
    cut = data.draw(st.integers(1, len(texts[place]) - 1))
    texts[place] = data.draw(st.sampled_from([texts[place][:cut], texts[place][cut:], "oops", "null", "[INFO] up"]))
    return texts


@given(st.integers(0, 3), st.data())
def test_a_broken_line_is_a_problem_and_hides_no_other(place, data):
    texts = broken(place, data)
    assume(not texts[0].startswith("[{"))  # which is how an array starts
    text = FORMS["lines"](texts)
    assert (ids_scored(text), bool(problems(text))) == ([n for n in range(1, 5) if n != place + 1], True)


@given(st.sampled_from(ARRAYS), st.integers(1, 3), st.data())
def test_a_broken_item_is_a_problem_and_hides_none_before_it(form, place, data):
    texts = broken(place, data)
    assume(not texts[place].lstrip().startswith('"'))  # a key may belong to the item before, which is then not scored
    text = FORMS[form](texts)
    scored = ids_scored(text)
    assert (scored[:place], place + 1 in scored, bool(problems(text))) == (list(range(1, place + 1)), False, True)


def test_damage_in_an_array_is_placed_and_hides_no_later_document():
    first, second, third, fourth = map(json.dumps, RECORDS)
    text = f"[{first},\n{second.replace(': 2', ' [2')},\n{third}]\n---\n{fourth}"
    [problem] = problems(text)
    assert (ids_scored(text), problem.line, problem.column, "not read" in problem.message) == ([1, 4], 2, 29, True)


@pytest.mark.parametrize("slip", [('"Vera"', '"Vera",'), ('"game"', "game"), ('"Anna"', "“Anna”")])
def test_an_item_may_be_typed_as_a_record_may(slip):
    texts = [json.dumps(each).replace(*slip) for each in RECORDS]
    assert ids_scored(FORMS["array of lines"](texts)) == [1, 2, 3, 4]


def test_a_record_that_a_stray_brace_closes_early_gets_no_score():
    texts = [json.dumps(each) for each in RECORDS]
    texts[1] = texts[1].replace(', "deals"', '}, "deals"')
    assert ids_scored(FORMS["one-line array"](texts)) == [1]


@pytest.mark.parametrize("rest", ["", ",", " {}]", ",, {}]", "], {}]"])
def test_a_slip_between_items_is_a_problem_of_no_record(rest):
    text = json.dumps(RECORDS[:2]).removesuffix("]") + rest
    assert (ids_scored(text), [(each.code, each.record) for each in problems(text)]) == ([1, 2], [("bad-yaml", None)])


def test_arrays_that_are_joined_in_a_pipe_are_all_read():
    assert ids_scored(f"{json.dumps(RECORDS[:2])}\n[]{json.dumps(RECORDS[2:])}") == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "text",
    [
        '{"game": "scopone", "x-a": [\n{"game": 1},\n{"game": 2}\n]}',
        '{"game": "scopone", "x-a": {"b": 1}\n, "deals": []}',
        '# a log\n{"game": "scopone"}\n# its end\n',
        'game: scopone\nx-a:\n  {"game": "scopone"}\nx-b: [\n{"game": "scopone"}\n]',
    ],
)
def test_one_record_over_several_lines_stays_one(text):
    assert (len(list(tallyhand.loads(text))), problems(text)) == (1, [])


def test_a_separator_within_a_string_ends_no_line():
    text = FORMS["lines"](json.dumps(each | {"note": "a\u2028b\u2028c"}, ensure_ascii=False) for each in RECORDS)
    assert ids_scored(text) == [1, 2, 3, 4]


def cut_short(text):
    packer = zlib.compressobj(wbits=31)
    return packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize("container", CONTAINERS)
def test_gzip_that_is_cut_short_gives_its_whole_records_and_no_half(container):
    text = CONTAINERS[container](RECORDS)
    data = cut_short(text[: text.rindex("Vera")])
    assert (ids_scored(data), [each.code for each in problems(data)]) == ([1, 2, 3], ["bad-gzip"])


def test_gzip_of_many_members_is_read_as_one_text():
    text = CONTAINERS["lines"](RECORDS).encode()
    assert ids_scored(gzip.compress(text[:300]) + gzip.compress(text[300:])) == [1, 2, 3, 4]


def test_gzip_that_is_cut_anywhere_is_a_problem():
    data = gzip.compress(CONTAINERS["yaml"](RECORDS).encode())
    assert {problems(data[:cut])[-1].code for cut in range(1, len(data))} == {"bad-gzip"}


@pytest.mark.parametrize(
    ("damage", "codes"),
    [
        (lambda data: data + bytes(100), []),
        (lambda data: data + b"more", ["bad-gzip"]),
    ],
)
def test_what_comes_after_the_text_hides_none_of_it(damage, codes):
    data = damage(gzip.compress(CONTAINERS["yaml"](RECORDS).encode()))
    assert (ids_scored(data), [each.code for each in problems(data)]) == ([1, 2, 3, 4], codes)


def test_a_figure_that_has_changed_within_gzip_is_not_scored():
    data = gzip.compress(CONTAINERS["yaml"](RECORDS).encode(), compresslevel=0).replace(b"8H", b"9H", 1)
    assert (ids_scored(data), [each.code for each in problems(data)]) == ([], ["bad-gzip"])


def test_what_is_gzipped_twice_is_not_taken_for_empty():
    assert problems(gzip.compress(gzip.compress(b'{"game": "scopone"}', mtime=0)))


def test_an_array_of_settings_with_comments_is_passed_over(tmp_path):
    (tmp_path / "keys.json").write_text('[{"key": "x"}, // mine\n {"key": "y"}]')
    (tmp_path / "log.json").write_text('[{"key": "x"}, // mine\n {"deals": []}]')
    assert {each.file for each in tallyhand.check(tmp_path)} == {str(tmp_path / "log.json")}


def test_corrupt_gzip_gives_the_records_before():
    data = gzip.compress(CONTAINERS["lines"](RECORDS).encode()) + cut_short("") + b"\xff" * 50
    assert (ids_scored(data), [each.code for each in problems(data)]) == ([1, 2, 3, 4], ["bad-gzip"])


@pytest.mark.parametrize("extra", [0, 1 << 18])
@pytest.mark.parametrize("place", [0, 1])
def test_a_line_beyond_the_limit_hides_no_other(place, extra):
    records = [each | {"note": "a" * (MOST_BYTES + extra)} if each is RECORDS[place] else each for each in RECORDS]
    read = list(tallyhand.loads(CONTAINERS["lines"](records)))
    assert (len(read), [(each.code, each.record) for each in tallyhand.check(*read)]) == (4, [("too-big", place + 1)])


@pytest.mark.parametrize("value", ['"' + "a" * (9 << 20) + '"', "[" * 100_000, "[" + "[]," * (3 << 20)], ids=len)
def test_an_item_beyond_a_limit_ends_its_array(value):
    read = list(tallyhand.loads(f'[{json.dumps(RECORDS[0])},\n{{"x-big": {value}}}]'))
    assert (len(read), [(each.code, each.line) for each in tallyhand.check(*read)]) == (2, [("too-big", 2)])


@pytest.mark.parametrize(("head", "filler"), [("", "a"), ("", "---\n"), ('[{"game": "scopone"}', " ")])
def test_a_gzip_bomb_is_not_unpacked_to_its_end(head, filler):
    file = io.BytesIO(gzip.compress(head.encode()) + gzip.compress(filler.encode() * (1 << 20)) * 1000)
    assert (problems(file)[-1].code, file.tell() < len(file.getvalue()) / 2) == ("too-big", True)


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_long_file_is_read_as_its_records_are_asked_for(container):
    text = CONTAINERS[container]([each | {"note": "a" * 5000} for each in RECORDS] * 30)
    file = io.BytesIO(text.encode())
    assert (next(tallyhand.load(file)).number, file.tell() < len(text) / 2) == (1, True)


@pytest.mark.parametrize(
    ("written", "read"), [("7", 7), ('"7"', "7"), ("007", "007"), ("1.5", 1.5), ("1e999", "1e999"), ("null", None)]
)
def test_an_id_keeps_its_type(written, read):
    assert [each.id for each in problems(f"id: {written}\ngame: chess")] == [read]


@pytest.mark.parametrize("cut", [3, 9, 19])
def test_a_line_that_has_lost_its_start_is_not_blamed_on_yaml(cut):
    line = '{"game": "scopone", "deals": [{"points": [3, 2]}]}\n'
    [problem] = tallyhand.check(*tallyhand.loads(line[cut:] + line + line))
    assert (problem.line, "start is missing" in problem.message) == (1, True)
