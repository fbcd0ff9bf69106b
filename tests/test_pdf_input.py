"""PDFs as input: their columns, fonts and diagrams, and those that cannot be read."""

import itertools
import re
import shutil
import subprocess

import chess.pgn
import pytest
from office import libreoffice, needs_libreoffice, unzipped, zipped
from pdfs import pdf
from support import EXAMPLE, annotated_pgn, cli, games_in, random_board

GAME = "1. d4 Nf6 2. Bg5 Ne4 3. Qd3 d5 4. Kd1 Rg8 5. Nf3 Bf5 6. Rg1 Qd7 7. Qa3 Kd8"


def games_of(data, *options):
    result = cli("--as", "pgn", *options, stdin=data)
    assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr
    return games_in(result.stdout)


def moves_of(game):
    return game.board().variation_san(game.mainline_moves())


def in_font(font, codes, text=GAME):
    return re.sub("[KQRBN]", lambda piece: f"<{font}|{codes['KQRBN'.index(piece[0])]}>", text)


def test_a_game_runs_through_columns_and_pages_past_their_heads():
    first = "Adams – Baker, Leeds 1988\n<Text-Bold|1. d4 Nf6>\nNot 1... e5.\f<Text-Bold|2. Bg5>"
    second = "The bishop is annoy-\ning, and 2... h6 is slow.\n<Text-Bold|2... Ne4 3. Bf4>"
    (game,) = games_of(pdf(first, second, head="Club Bulletin"))
    assert (moves_of(game), game.headers["Black"]) == ("1. d4 Nf6 2. Bg5 Ne4 3. Bf4", "Baker")
    assert ("annoying" in str(game), "Bulletin" in str(game)) == (True, False)


@pytest.mark.parametrize("marked", ["<Text-Bold|{}>", "_|{}|_"])
def test_bold_or_underlining_shows_the_main_line(marked):
    runs = ("1. d4 d5", "2. c4", "2... c6", "3. Nf3")
    page = "{}\n2. Bf4 Nf6 3. e3\n{}\n2... e6 3. Nc3 Nf6 4. Bg5\n{}\n{}\n3. Nc3 Nf6 4. e3"
    (game,) = games_of(pdf(page.format(*map(marked.format, runs))))
    assert moves_of(game) == "1. d4 d5 2. c4 c6 3. Nf3"


@pytest.mark.parametrize(
    ("font", "codes"), [("ABCDEF+NBvS-figurines", "KDTLP"), ("SkakNew-Figurine", "KQRBN")]
)
def test_a_known_font_gives_its_pieces(font, codes):
    assert cli("-t", "de", stdin=pdf(in_font(font, codes))).stdout.strip() == GAME.translate(
        str.maketrans("QRBN", "DTLS")
    )


@pytest.mark.parametrize("codes", list(itertools.permutations("k¥q†h"))[::17], ids="".join)
def test_the_board_finds_the_pieces_of_a_nameless_font(codes):
    (game,) = games_of(pdf(in_font("T1", codes)))
    assert moves_of(game) == GAME


def test_a_diagram_is_placed_by_its_coordinates():
    ranks = [" + + +l+", "+ + +oOo", *[" + + + +", "+ + + + "] * 2, " + + PpP", "+ +r+ K "]
    diagram = "\n".join(f"<ChessLeipzig|{rank}>" for rank in ranks)
    (game,) = games_of(pdf(f"Mate in one\n{diagram}\n30. Rd8#"))
    assert game.headers["FEN"] == "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30"


def test_a_message_names_the_page():
    result = cli("check", stdin=pdf("1. d4 d5", "2. c4 e6 3. Ke3"))
    assert "<stdin>/page 2:1:13: error" in result.stderr


def test_a_drawn_knight_is_never_a_pawn():
    result = cli("--as", "pgn", stdin=pdf("1. d4 d5 2. ¤f3 ¤f6 3. c4"))
    assert (result.exit_code, "pieces here are pictures" in result.stderr) == (1, True)
    assert moves_of(games_in(result.stdout)[0]) == "1. d4 d5"


LOCKED = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>"  # noqa: E501


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf("¤"), "scanned"),
        (pdf("¤\n7"), "scanned"),
        (pdf(GAME)[:40], "damaged"),
        (pdf(GAME, trailer=LOCKED), "password"),
        (pdf(*[""] * 10_001), "limit of 10,000 pages"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    result = cli("--as", "pgn", stdin=data)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)
    assert result.stderr.startswith("<stdin>: error")


@pytest.mark.parametrize(
    "options", [["-i"], ["-i", "--as", "pgn"], ["-o", "b.pdf"], ["--output-dir", "b"]]
)
def test_its_text_never_takes_the_place_of_a_pdf(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.pdf").write_bytes(pdf(GAME))
    assert cli("-f", "en", "-t", "de", "a.pdf", *options).exit_code == 2
    assert [path.read_bytes() for path in tmp_path.rglob("*.pdf")] == [pdf(GAME)]


def test_a_pdf_in_a_zip_file_that_is_rewritten_is_copied(tmp_path):
    path = tmp_path / "a.zip"
    path.write_bytes(zipped({"a.pgn": GAME, "b.pdf": pdf(GAME)}))
    assert cli("-f", "en", "-t", "de", "-i", path).exit_code == 0
    assert unzipped(path.read_bytes())["b.pdf"] == pdf(GAME)


@pytest.mark.parametrize("layout", ["pdf", "html"])
@pytest.mark.parametrize("target", ["figurine", "de", "ru", "he", "fa"])
def test_our_own_pages_read_back(tmp_path, layout, target):
    if layout == "pdf":
        pytest.importorskip("typst")
    set_up = chess.pgn.Game.from_board(random_board(5, 12, random_board(4, 31).fen()))
    text = (
        EXAMPLE.read_text(encoding="utf-8")
        + f"\n{annotated_pgn(1, 60)}{set_up}\n\n{annotated_pgn(2)}"
    )
    path = tmp_path / f"book.{layout}"
    cli("-f", "en", "-t", target, "--as", layout, "-o", path, stdin=text)
    games = games_of(path.read_bytes(), *["-f", target] * (target in ("he", "fa")))
    assert list(map(moves_of, games)) == list(map(moves_of, games_in(text)))


@needs_libreoffice
def test_a_table_of_moves_from_libreoffice(tmp_path):
    rows = (row.split() for row in re.findall(r"\d+\. \S+ \S+", GAME))
    cells = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    (tmp_path / "a.html").write_text(f"<p>Round 1</p><table width='80%'>{cells}</table>")
    libreoffice(tmp_path / "a.html", "pdf", tmp_path)
    assert moves_of(*games_of((tmp_path / "a.pdf").read_bytes())) == GAME


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_a_game_from_a_diagram_in_skak(tmp_path):
    fen = "6k1/2n2ppp/8/8/8/8/5PPP/3R2K1 w - - 0 24"
    (tmp_path / "a.tex").write_text(
        rf"\documentclass[twocolumn]{{article}}\usepackage{{skak}}\begin{{document}}\newgame"
        rf"\fenboard{{{fen}}}$$\showboard$$ \mainline{{24. Rd8+}} Slow is \variation{{24. h3 h6}}."
        r" \mainline{24...Ne8 25. Rxe8#}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "a.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    (game,) = games_of((tmp_path / "a.pdf").read_bytes())
    assert (game.headers["FEN"], moves_of(game)) == (fen, "24. Rd8+ Ne8 25. Rxe8#")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_a_page_that_pdfium_takes_for_vertical_text(tmp_path):
    (tmp_path / "a.tex").write_text(
        r"\documentclass[twocolumn]{article}\usepackage{xskak}\pagestyle{myheadings}"
        rf"\markright{{News}}\begin{{document}}\newchessgame\mainline{{{GAME}}}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-interaction=batchmode", "a.tex"], cwd=tmp_path, check=True)
    assert cli(tmp_path / "a.pdf").stdout.count("\n") < 8
    assert moves_of(*games_of((tmp_path / "a.pdf").read_bytes())) == GAME


def test_a_heading_goes_on_after_the_dash_between_its_players():
    page = pdf(f"<Text-Bold|Edith Price –>\n<Text-Bold|Agnes Stevenson>\n\n{GAME}\nA\nB\nC")
    # The heading's lines are 16 points apart, and the others 11.
    (game,) = games_of(page.replace(b" 700 Td", b" 705 Td"))
    assert (game.headers["White"], game.headers["Black"]) == ("Edith Price", "Agnes Stevenson")


@pytest.mark.parametrize("stars", [("", ""), (" ⋆", ""), ("", " ⋆")])
def test_squares_name_the_players_whoever_has_the_winners_star(stars):
    (game,) = games_of(
        f"□ Edith Price{stars[0]}\t1928\n■ Vera Menchik{stars[1]}\tLondon\n\n{GAME}\n"
    )
    assert (game.headers["White"], game.headers["Black"]) == ("Edith Price", "Vera Menchik")
