"""No file is replaced by something worse, and an output is what its name says."""

import json
import os
import re

import pytest
from office import paragraphs, run, text_of, unzipped, word_file, zipped
from pdfs import pdf
from support import annotated_pgn, cli, games_in, spawn

from translator.pipeline import read_back
from translator.pipeline.output import Output

GAME = '[Event "?"]\n\n1. d4 Nf6 2. Bg5 Ne4 3. e3 Rg8 4. Ke2 *\n\n'
ENDING = '[FEN "8/8/3k4/8/8/3K4/4P3/8 w - - 0 1"]\n\n1. Kd4 Ke6 2. Ke4 *\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def saved(name, content):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)


def content_of(name):
    with open(name, "rb") as file:
        return file.read()


def refusal(name, *options):
    before = content_of(name)
    result = cli(name, "-i", *options)
    assert (result.exit_code in (1, 2), content_of(name)) == (True, before)
    return result.stderr


@pytest.mark.parametrize(
    "options",
    [
        *(f"--to {tag}" for tag in ("de", "fr", "ru", "el", "he", "ja", "figurine")),
        *(f"--to es --style {style}" for style in ("letters", "fide", "words", "san", "long")),
        *(f"--style {style}" for style in ("uci", "iccf", "descriptive")),
        *("--to de --as pgn", "--to it --describe it", "--to nl --keep-comments"),
    ],
)
@pytest.mark.parametrize("source", ["en", "auto"])
def test_what_reads_back_is_replaced(source, options):
    games = annotated_pgn(3) + GAME.replace("Ne4", "Ne4 {Schon Sd5 und Lf4 gingen.}")
    saved("a.pgn", games)
    arguments = ("a.pgn", "--from", source, *options.split())
    piped = cli(*arguments).stdout_bytes
    assert (cli(*arguments, "-i").exit_code, content_of("a.pgn")) == (0, piped)


def test_an_illegal_game_and_a_fragment_are_still_translated():
    saved("a.pgn", "1. e4 e5 2. Ke3 0-0 *\n\n30. Rf2 Rg7 *\n")
    assert cli("a.pgn", "-f", "en", "-t", "fr", "-i").exit_code == 0
    assert content_of("a.pgn") == b"1. e4 e5 2. Re3 O-O *\n\n30. Tf2 Tg7 *\n"


def test_what_does_not_read_back_is_left():
    saved("a.pgn", GAME)
    assert "does not read back" in refusal("a.pgn", "--style", "spoken")


@pytest.mark.parametrize(
    ("options", "right", "wrong", "lost"),
    [
        ("--to de", "Se4", "Sg4", "♘e4"),
        ("--style long", "Nf6-e4", "Nf6-h5", "♘e4"),
        ("--style words", "e4", "e5", "♘e4"),
        ("--to ja", "g8", "g7", "♖g8"),
        ("--to ja", "ルーク", "キング", "♖g8"),
        ("--to ja", "4. キングが e2 のマスに動いた", "", "♔e2"),
    ],
)
def test_a_writer_with_a_fault_cannot_replace_a_file(monkeypatch, options, right, wrong, lost):
    translated = Output._translate

    def with_a_fault(output, text):
        write = output._sink.write
        output._sink.write = lambda data: write(data.replace(right.encode(), wrong.encode()))
        translated(output, text)

    monkeypatch.setattr(Output, "_translate", with_a_fault)
    saved("a.pgn", GAME)
    assert lost in refusal("a.pgn", *options.split())


@pytest.mark.parametrize("options", ["--to ja", "--to el --style words", "--style long"])
def test_clean_games_are_read_back_without_a_search_for_each_move(monkeypatch, options):
    monkeypatch.setattr(read_back, "first_lost_move", None)
    saved("a.pgn", annotated_pgn(3) + "1.f3?! $2 e5 (1...e6 $10) 2.g4 {Oh.} Qh4+ 0-1\n")
    assert cli("a.pgn", "--from", "en", "-i", *options.split()).exit_code == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.pgn", ENDING),
        ("a.md", "After Nf3 the king goes to Kh1.\n"),
        ("a.csv", "fen,moves\n8/8/3k4/8/8/3K4/4P3/8 w - - 0 1,1. Kd4 Ke6\n"),
        ("a.docx", word_file(paragraphs(run("We saw 1. e4 e5 2. Ke2 Ke7 that day.")))),
    ],
)
@pytest.mark.parametrize("target", ["fr", "es", "it"])
def test_a_second_run_keeps_the_kings(name, content, target):
    saved(name, content)
    assert cli(name, "-f", "en", "-t", target, "-i").exit_code == 0
    assert "translated already" in refusal(name, "-f", "en", "-t", target)
    text = text_of(content_of(name)) if name == "a.docx" else content_of(name).decode()
    assert re.search("R[d-h][1-4]", text)


def test_a_letter_that_only_the_source_has_shows_that_a_file_is_not_translated(monkeypatch):
    monkeypatch.setattr(read_back, "_piece_moves", None)
    saved("a.pgn", GAME.replace("Ne4", "Ne4 {Bold.}"))
    assert cli("a.pgn", "-f", "en", "-t", "fr", "-i").exit_code == 0


@pytest.mark.parametrize("note", ["{Not 2. Kd3.}", "; Not 2. Kd3.\n"])
def test_an_untranslated_comment_does_not_show_it(note):
    saved("a.pgn", ENDING.replace("Ke6", f"Ke6 {note}"))
    options = ("-f", "en", "-t", "fr", "--keep-comments")
    assert cli("a.pgn", "-i", *options).exit_code == 0
    assert "translated already" in refusal("a.pgn", *options)


def test_a_guess_is_not_stored():
    saved("a.pgn", "38. Rb2 Rc7 *\n")
    assert "--from" in refusal("a.pgn", "--to", "de", "--quiet")
    assert cli("a.pgn", "--from", "fr", "--to", "de", "-i").exit_code == 0
    assert content_of("a.pgn") == b"38. Kb2 Kc7 *\n"


def test_a_guessed_encoding_is_kept_or_left():
    games = '[White "Bø"]\n\n1. Nc3 *\n'.encode("cp1252")
    saved("a.pgn", games)
    assert "--encoding" in refusal("a.pgn", "-f", "en", "--to", "ru")
    assert cli("a.pgn", "-f", "en", "--to", "de", "-i").exit_code == 0
    assert content_of("a.pgn") == games.replace(b"N", b"S")
    assert cli("a.pgn", "-f", "de", "--to", "ru", "--encoding", "cp1252", "-i").exit_code == 0
    assert content_of("a.pgn").decode() == '[White "Bø"]\n\n1. Кc3 *\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Club\n\n1. e4 e5\n"),
        ("a.txt", "It was a dark night at the club when somebody began with 1. e4 e5 again.\n"),
        ("a.pgn", "Games to follow.\n"),
        ("a.zip", zipped({"a.pgn": GAME, "later.pgn": "Games to follow.\n"})),
    ],
)
def test_pgn_replaces_no_article_and_no_text_without_a_game(name, content):
    saved(name, content)
    assert "left as it was" in refusal(name, "--as", "pgn")


def test_a_text_in_a_zip_file_is_kept_beside_its_games():
    saved("a.zip", zipped({"a.pgn": GAME, "notes.txt": "Try 1. e4 e5.\n"}))
    assert cli("a.zip", "--as", "pgn", "-i").exit_code == 0
    assert unzipped(content_of("a.zip"))["notes.txt"] == b"Try 1. e4 e5.\n"


def test_a_file_that_is_saved_during_the_run_is_left(monkeypatch):
    saved("a.pgn", GAME)
    monkeypatch.setattr(read_back, "objection", lambda *_: saved("a.pgn", GAME + ENDING))
    result = cli("a.pgn", "--to", "de", "-i")
    assert (result.exit_code, content_of("a.pgn")) == (1, (GAME + ENDING).encode())


@pytest.mark.parametrize("inputs", ["club", "club/*.pgn"])
def test_an_output_among_the_inputs_is_not_read(inputs):
    saved("club/a.pgn", GAME)
    for target, count in (("de", 2), ("de", 2), ("fr", 3)):
        saved(f"club/{target}.pgn", GAME)
        assert cli(inputs, "--to", target, "-o", "club/all.pgn").exit_code == 0
        assert len(games_in(content_of("club/all.pgn").decode())) == count


def test_an_input_with_games_of_its_own_is_not_overwritten_by_the_others():
    saved("club/a.pgn", GAME)
    saved("club/b.pgn", ENDING)
    result = cli("club", "-o", "club/b.pgn")
    assert (result.exit_code, content_of("club/b.pgn")) == (1, ENDING.encode())


@pytest.mark.parametrize(("argument", "status", "games"), [("club", 0, 2), ("club/z.pgn", 2, 1)])
def test_standard_output_is_not_read(argument, status, games):
    saved("club/a.pgn", GAME)
    saved("club/z.pgn", GAME)
    with open("club/z.pgn", "ab") as file:
        assert spawn(argument, capture_output=False, stdout=file).returncode == status
    assert content_of("club/z.pgn") == GAME.encode() * games


@pytest.mark.parametrize("source", ["a.pgn", "a.txt", "-"])
@pytest.mark.parametrize(
    ("name", "sign"),
    [("x.html", b"<svg"), ("x.tex", b"\\documentclass"), ("x.md", b"| 1 |"), ("x.json", b'{"for')],
)
def test_the_name_chooses_the_layout(source, name, sign):
    saved("a.pgn", GAME)
    saved(
        "a.txt", f"A quiet evening at the club began, as most of them do, like this.\n{GAME[12:]}"
    )
    assert spawn(source, "-o", name, input=GAME.encode()).returncode == 0
    assert sign in content_of(name)
    assert cli("a.pgn", "--as", "same", "-o", name).exit_code == 0
    assert content_of(name) == GAME.encode()


def test_a_page_from_a_pipe_stays_the_page_that_it_is():
    page = b"<html><p>1. Nc3 <img src=a.png></p>" + b"<p>More.</p>\n" * 20_000
    assert spawn("-t", "de", "-f", "en", "-o", "x.html", input=page).returncode == 0
    assert content_of("x.html") == page.replace(b"Nc3", b"Sc3")


def test_a_document_gives_its_games_to_programs_but_no_page_unasked():
    saved("a.md", "# Club\n\n![Board](a.png)\n\n1. e4 e5 2. Nf3\n")
    assert cli("a.md", "-o", "x.pgn").exit_code == cli("a.md", "-o", "x.json").exit_code == 0
    assert content_of("x.pgn").startswith(b"[Event ")
    assert json.loads(content_of("x.json"))["format"] == 1
    for name in ("x.pdf", "x.html", "x.doc", "x.rtf"):
        assert (cli("a.md", "-o", name).exit_code, os.path.exists(name)) == (2, False)
    assert cli("a.md", "--as", "html", "-o", "x.html").exit_code == 0


def test_workers_read_back_as_one_process_does():
    saved("a.pgn", "1. e4 e5 2. Ngf3 *\n" * 400)
    assert cli("a.pgn", "--style", "long", "-ij2").exit_code == 0
    assert content_of("a.pgn") == b"1. e2-e4 e7-e5 2. Ng1-f3 *\n" * 400


def test_a_pdf_in_a_zip_file_is_copied_with_a_note():
    printed = pdf("1. e4 e5 2. Nf3 Nc6")
    saved("a.zip", zipped({"a.pgn": GAME, "b.pdf": printed}))
    result = cli("a.zip", "-f", "en", "-t", "fr", "-i")
    members = unzipped(content_of("a.zip"))
    assert (result.exit_code, members["b.pdf"], b"Cf6" in members["a.pgn"]) == (0, printed, True)
    assert "a PDF cannot be rewritten" in result.stderr
