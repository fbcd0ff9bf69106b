"""The replay kernel gives what the full path gives, on random games and on damaged ones."""

import random
import re
from unittest import mock

import chess
import chess.pgn
import pytest
from invariants import full_path_only
from support import CROWDED, annotated_pgn, converted, pgn_of, random_board

from translator import Options, check, translate
from translator.fast.language_choice import has_confusable_letters
from translator.fast.lexicon import Lexicon
from translator.languages.table import shipped, shipped_tags
from translator.model.moves import EXACT
from translator.notation.algebraic_reader import read_algebraic
from translator.pipeline.dispatch import Dispatcher

JOBS = {
    "san": Options(style="san", target="ru"),
    "long": Options(style="long", target="el"),
    "uci": Options(style="uci", keep_comments=True),
    "iccf": Options(style="iccf"),
    "fide": Options(style="fide", target="fr"),
    "words": Options(target="ja"),
    "pgn": Options(layout="pgn"),
    "long pgn": Options(layout="pgn", style="long", target="figurine"),
    "sides": Options(target="figurine", figurines="side"),
    "standard": Options(target="nl"),
    "letters": Options(target="nl", style="letters"),
    "check": None,
}
# Pins, en passant that bares the king, and castling through check are near in each of these.
TRICKY = [
    CROWDED,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "1N1N3k/8/1N6/8/8/1n6/8/1n1n3K b - - 0 999",
]
SCRAPS = [
    *"{}()\n .!?x+=$O",
    "0-0",
    " ± ",
    " $14 ",
    " -- ",
    " Z0 ",
    "1... ",
    " 1-0 ",
    "{}",
    "\u00a0",
]


def chess960(seed):
    """A game in which the back ranks are soon cleared for castling."""
    board = chess.Board.from_chess960_pos(seed * 37 % 960)
    for square, piece in board.piece_map().items():
        if piece.piece_type not in (chess.KING, chess.ROOK) and (square + seed) % 5:
            board.remove_piece_at(square)
    chance = random.Random(seed)
    while len(board.move_stack) < 8 and (moves := list(board.legal_moves)):
        board.push(chance.choice([move for move in moves if board.is_castling(move)] or moves))
    return board


def clean_games(seed):
    club = pgn_of(random_board(seed, 70)).replace("O-O", "0-0").replace("0-O", "0-0")
    return [
        annotated_pgn(seed, 20),
        pgn_of(random_board(seed, 12, TRICKY[seed % len(TRICKY)])),
        pgn_of(chess960(seed)),
        re.sub(
            r"(?<=[.})]) | (?=[{(])|^(?=1\.)", "\u00a0", annotated_pgn(seed + 1, 12), flags=re.M
        ),
        club.replace(" 9. ", "!? +- 9. ")
        .replace("*", "½-½")
        .replace('"½-½"', '"1/2-1/2"')
        .replace("\n", "\r\n"),
    ]


def damaged(game, chance):
    """Another move in place of the last one, which may be pinned or ambiguous, or a stray scrap."""
    if chance.random() < 0.5:
        at = chance.randrange(game.index("]\n\n") if "]\n\n" in game else 0, len(game))
        return game[:at] + chance.choice(SCRAPS) + game[at + chance.randrange(2) :]
    board = random_board(chance.random(), chance.randrange(1, 9), chance.choice(TRICKY))
    text = pgn_of(board).removesuffix("*\n\n")
    move = chance.choice([*board.pseudo_legal_moves, chess.Move.null()])
    piece = board.piece_at(move.from_square).symbol().upper() if move else ""
    origin = chance.choice(["", move.uci()[0], move.uci()[1]]) if piece != "P" else ""
    sans = [board.san(move), f"{piece.strip('P')}{origin}{move.uci()[2:4]}", "O-O", "O-O-O"]
    return f"{text}{chance.choice(sans)} *\n\n"


def run(text, options, source):
    if options is None:
        return check(text, Options(source=source))
    return translate(text, Options(**vars(options) | {"source": source, "kind": "moves"}))


def compare(games, options, source):
    """How many of the games the fast paths took. Each gives what the full path does."""
    declined = 0
    for game in games:
        with mock.patch.object(
            Dispatcher, "by_full_path", autospec=True, side_effect=Dispatcher.by_full_path
        ) as slow:
            fast = run(game, options, source)
        with full_path_only():
            assert fast == run(game, options, source), game
        declined += slow.called
    return len(games) - declined


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("tag", ["en", "de", "ru"])
def test_clean_games_are_accepted_and_come_out_as_on_the_full_path(job, tag):
    seed = len(job) * 7 + len(tag) + ord(tag[0])
    games = [
        converted(game, source="en", target=tag, style="letters") for game in clean_games(seed)
    ]
    assert compare(games, JOBS[job], tag) == len(games)
    assert compare(games, JOBS[job], "auto") >= 1


@pytest.mark.parametrize("job", JOBS)
def test_damaged_games_come_out_as_on_the_full_path(job):
    chance = random.Random(job)
    games = [damaged(game, chance) for seed in range(8) for game in clean_games(seed)]
    assert 0 < compare(games, JOBS[job], "en") < len(games)


@pytest.mark.parametrize("job", JOBS)
def test_a_file_of_games_in_mixed_languages_comes_out_as_on_the_full_path(job):
    """Games that follow one another are handled together, until one is damaged or foreign."""
    chance = random.Random(job)
    games = []
    for seed, tag in enumerate(["de"] * 6 + ["en", "de", "ru", "ru", "fr", "de"]):
        game = f'[Event "{seed}"]\n\n{pgn_of(random_board(seed, 40)).rpartition("]")[2].lstrip()}'
        game = converted(game, source="en", target=tag)
        games.append(damaged(game, chance) if seed % 5 == 4 else game)
    text = "".join(games)
    with full_path_only():
        expected = run(text, JOBS[job], "auto")
    assert run(text, JOBS[job], "auto") == expected


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1",
        "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9",
        "4k3/8/8/4P3/8/8/8/4K3 w - d6 0 9",
        "4k3/4R3/8/8/8/8/4P3/4K3 w - - 0 1",
        "8/8/8/8/8/8/4P3/4K3 w - - 0 1",
        "P3k3/8/8/8/8/8/4P3/4K3 w - - 0 0",
        "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1",
        "4k3/8/8/8/8/8/4P3/4K2R w H - 0 1",
        "4k3/8/8/8/8/8/4P4/4K3 w - - 0 1",
    ],
)
def test_odd_starting_positions_are_read_as_on_the_full_path(fen):
    number = int(fen.split()[-1]) or 1
    games = [f'[FEN "{fen}"]\n\n{number}. {move} *\n' for move in ("Kd1", "O-O", "exd6", "e4")]
    assert compare(games, JOBS["long"], "en") == compare(games, None, "en")


def test_the_random_games_castle_in_chess960_and_mate():
    assert re.search("O-O-O", "".join(pgn_of(chess960(seed)) for seed in range(12)))
    mates = "1. g4 e6 2. f3 Qh4 0-1\n\n", "1. e4 f6 2. d4 g5 3. Qh5 1-0\n\n"
    assert compare(mates, JOBS["san"], "en") == compare(mates, None, "en") == 2


def test_a_game_of_a_thousand_moves_stays_on_a_fast_path():
    game = " ".join(f"{2 * number + 1}. Nf3 Nf6 {2 * number + 2}. Ng1 Ng8" for number in range(501))
    assert compare([game], JOBS["standard"], "en") == compare([game], JOBS["long"], "en") == 1


@pytest.mark.parametrize("job", ["san", "long", "words", "pgn", "check"])
@pytest.mark.parametrize("style", ["uci", "iccf"])
def test_coordinates_come_out_as_on_the_full_path(job, style):
    chance = random.Random(job)
    games = [
        converted(game, source="en", style=style)
        for seed in range(4)
        for game in clean_games(seed)[:2]
    ]
    assert compare(games, JOBS[job], "en") == (len(games) if job in ("san", "long", "pgn") else 0)
    compare([*(damaged(game, chance) for game in games), "1. e4 5755\n"], JOBS[job], "auto")


@pytest.mark.parametrize("tag", shipped_tags())
def test_promotions_without_a_sign_come_out_as_on_the_full_path(tag):
    start = '[SetUp "1"]\n[FEN "2r5/1P6/8/7k/8/7K/4p3/8 w - - 0 1"]\n\n'
    lines = ["1. b8=Q e1=N", "1. bxc8=R e1=B", "1. b8=N! e1=Q", "1. bxc8=B e1=R"]
    fide = {"source": "en", "target": tag, "style": "fide"}
    games = [converted(f"{start}{line} *\n\n", **fide) for line in lines]
    for name, job in JOBS.items():
        accepted = compare(games, job, tag)
        compare(games, job, "auto")
        # The kernel does not write the letters style.
        assert accepted == len(games) or name == "letters" or has_confusable_letters(shipped(tag))


@pytest.mark.parametrize("tag", shipped_tags())
def test_the_lexicon_reads_a_standard_word_as_the_grammar_does(tag):
    language = shipped(tag)
    letters = {piece: letter for letter, piece in language.main_pieces.items()}
    shapes = ["e4", "exd5+", "e2-e4", "e4xd5#", "e8=Q", "exd1=N+", "e7-e8=R", "O-O-O+"]
    shapes += ["e8Q", "exd1N+"]
    moves = ["f3", "xf3+", "hf3", "1xf3#", "h1f3", "h1-f3+", "h1xf3"]
    shapes += [piece + move for piece in "KQRBN" for move in moves]
    for shape in shapes:
        word = shape.translate(language.own_files).translate(str.maketrans(letters))
        exact = [each.move for each in read_algebraic(word, language) if each.fit == EXACT]
        assert Lexicon(language).read(word) == (exact[0] if len(exact) == 1 else None), word
