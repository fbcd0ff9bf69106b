"""Seeded random legal games, with python-chess as the oracle."""

import io
import itertools
import random
import re

import chess
import pytest
from invariants import full_path_only
from support import (
    CROWDED,
    WORD_LANGUAGES,
    Trickle,
    annotated_pgn,
    converted,
    games_in,
    language_table,
    main_line,
    pgn_of,
    random_board,
)

from translator import Options, check, translate, translate_stream
from translator.fast.swapping import Swapper

TAGS = sorted(language_table())


def boards(seed):
    return [random_board(seed, 50), random_board(seed, 16, CROWDED)]


def test_the_random_games_hold_the_rare_moves():
    games = [board for seed in range(len(TAGS)) for board in boards(seed)]
    text = "".join(map(pgn_of, games))
    for rare in (r"O-O-O", r"x[a-h][18]=N", r"Q[a-h][1-8]x?[a-h][1-8]", r"dxc6"):
        assert re.search(rare, text), rare


def test_games_survive_every_pair_of_languages_byte_for_byte():
    english = annotated_pgn(1, 12) + pgn_of(random_board(2, 16, CROWDED))
    texts = {tag: converted(english, source="en", target=tag, style="standard") for tag in TAGS}
    assert texts["en"] == english
    for source, target in itertools.permutations(TAGS, 2):
        assert (
            converted(texts[source], source=source, target=target, style="standard")
            == texts[target]
        )


@pytest.mark.parametrize(("seed", "tag"), list(enumerate(TAGS)))
def test_every_style_in_every_language_reads_back(seed, tag):
    styles = ["standard", "letters", "fide", "san", "long", "uci", "iccf", "descriptive"]
    for board, style in itertools.product(boards(seed), styles):
        written = converted(pgn_of(board), source="en", target=tag, style=style)
        assert main_line(converted(written, source=tag, layout="pgn")) == board.move_stack, written


@pytest.mark.parametrize("tag", WORD_LANGUAGES)
def test_words_read_back_move_for_move(tag):
    for seed in range(8):
        for english in (*map(pgn_of, boards(seed)), annotated_pgn(seed)):
            words = converted(english, source="en", target=tag, style="words", keep_comments=True)
            assert not re.search(r"\d e\d", words)
            read_back = converted(words, source=tag if seed % 2 else "auto", keep_comments=True)
            assert str(games_in(read_back)[0]) == str(games_in(english)[0])


@pytest.mark.parametrize("seed", range(10))
def test_long_and_uci_agree_with_python_chess(seed):
    for board in boards(seed):
        replayed, long_forms = board.root(), []
        for move in board.move_stack:
            long_forms.append(replayed.lan(move))
            replayed.push(move)
        moves = board.root().variation_san(board.move_stack)
        for style, expected in (
            ("long", long_forms),
            ("uci", [move.uci() for move in board.move_stack]),
        ):
            written = converted(moves, source="en", style=style, fen=board.root().fen())
            assert re.sub(r"\d+\.+", "", written).split() == expected


def respelled(board, tag, chance):
    """The game with one set of sloppy habits, and a few slips besides."""
    record = language_table()[tag]
    letters = dict(zip("KQRBNP", record["letters"].values(), strict=True))
    files = str.maketrans("abcdefgh", "".join(record["files"]))
    capture = chance.choice(["x", ":", "×", "", " x "])
    promotion = chance.choice(["={}", "{}", "({})", "/{}", " = {}"])
    castling = chance.choice(["O-O", "0-0", "0–0", "o-o"])
    number, gap = (
        chance.choice(["{}. ", "{}.", "{} ", "{}) "]),
        chance.choice([" ", ", ", " | ", "\n"]),
    )
    is_long, case = chance.random() < 0.25, chance.choice([str, str, str, str.upper, str.lower])
    replayed, parts = board.root(), []
    for move in board.move_stack:
        san = replayed.lan(move) if is_long else replayed.san(move)
        found = re.fullmatch(r"([KQRBN]?)([a-h1-8-]*?)(x?)([a-h][1-8])(?:=(.))?([+#]?)", san)
        if found is None:
            text = san.replace("O-O-O", castling + castling[1:]).replace("O-O", castling)
        else:
            piece, origin, takes, target, promoted, mark = found.groups("")
            if takes and not (piece or is_long or promoted) and chance.random() < 0.3:
                target = target[0]
            text = case(
                letters.get(piece, "")
                + origin.translate(files)
                + (capture if takes and (len(target) > 1 or capture != " x ") else "")
                + target.translate(files)
                + (promotion.format(letters[promoted]) if promoted else "")
            ) + chance.choice([mark, "", mark.replace("#", "++")])
        prefix = number.format(replayed.fullmove_number) if replayed.turn else ""
        parts.append(prefix + text + chance.choice(["", "", "", "!", " ?!"]))
        replayed.push(move)
    return gap.join(parts)


@pytest.mark.parametrize(("seed", "tag"), list(enumerate(TAGS)))
def test_respelled_games_read_back_or_are_reported(seed, tag):
    chance = random.Random(seed)
    read = 0
    for trial in range(8):
        board = random_board(seed * 100 + trial, 70)
        text = respelled(board, tag, chance)
        source = "auto" if trial % 2 and language_table()[tag]["confirmed"] else tag
        result = translate(text, Options(source=source, layout="pgn"))
        if result.ok:
            assert main_line(result.text) == board.move_stack, text
        read += result.ok
    assert read >= 5


def damaged(text, chance):
    scraps = [
        *'{}()[]";%\n\r .-+=!x@0189KNBOe',
        "[%",
        "1-0",
        "\n\n1. e4 ",
        '\n[Event "x"]\n',
        "é",
        "\0",
    ]
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(scraps) + text[at + chance.randrange(2) :]
    return text


def streamed(data, size, options):
    output = io.BytesIO()
    diagnostics = translate_stream(Trickle(data, size), output, options)
    return output.getvalue(), diagnostics


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("en", "de"),
        ("de", "figurine"),
        ("ru", "et"),
        ("et", "el"),
        ("el", "ru"),
        ("figurine", "nl"),
    ],
)
@pytest.mark.parametrize("is_named", [True, False])
def test_the_bulk_path_equals_the_token_path_at_every_chunk_size(
    monkeypatch, source, target, is_named
):
    chance = random.Random(source)
    games = [
        annotated_pgn(seed, 24) if seed % 2 else pgn_of(random_board(seed)) for seed in range(16)
    ]
    games = [damaged(converted(game, source="en", target=source), chance) for game in games]
    data = "".join(games).encode()
    options = Options(source=source if is_named else "auto", target=target, kind="moves")

    accepted, in_bulk = [], Swapper._swap_game

    def counted(*arguments):
        accepted.append(in_bulk(*arguments))
        return accepted[-1]

    with full_path_only():
        by_full_path = streamed(data, len(data), options)
    monkeypatch.setattr(Swapper, "_swap_game", counted)
    for size in (1, 2, 3, 7, 64, 1000, len(data)):
        assert streamed(data, size, options) == by_full_path
    assert any(accepted) or (source in ("et", "el") and not is_named)


@pytest.mark.parametrize("style", ["standard", "letters"])
@pytest.mark.parametrize("note", ["Good.", "It was 0-0 at half time.", "Or 4. 0-0 Nf6."])
@pytest.mark.parametrize("result", ["*", "0-0"])
def test_castling_with_zeros_beside_comments_is_alike_on_both_paths(style, note, result):
    game = f"1. e4 {{{note}}} e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0 {{Safe.}} d6 {result}\n".encode()
    options = Options(source="en", target="de", style=style, kind="moves")
    with full_path_only():
        by_full_path = streamed(game, len(game), options)
    assert streamed(game, len(game), options) == by_full_path


def test_the_quick_check_agrees_with_python_chess():
    chance = random.Random(0)
    verdicts = set()
    for seed in range(150):
        board = random_board(seed, chance.randrange(2, 70))
        last = board.pop()
        # A move that is legal somewhere else, or for a piece that ignores pins and checks.
        other = random_board(seed + 1, len(board.move_stack))
        owner = chance.choice([board, other])
        san = owner.san(chance.choice([*owner.pseudo_legal_moves] or [last]))
        try:
            is_legal = bool(board.parse_san(san))
        except ValueError:
            is_legal = False
        text = f"{chess.Board().variation_san(board.move_stack)} {san} *"
        if "x" not in san or is_legal:
            assert (not check(text, Options(source="en"))) == is_legal, text
            verdicts.add(is_legal)
    assert verdicts == {True, False}
