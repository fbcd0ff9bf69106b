"""--drop: what goes, what keeps its bytes, and that both paths agree."""

import random

import pytest
from invariants import full_path_only
from support import annotated_pgn, cli, converted, language_table, main_line

from translator import InputError, OptionError, Options, translate
from translator.fast import dropping
from translator.model.options import DROPPABLE

TAGS = '[Event "Club (a) {b} !"]\n\n'
GAME = "1. d4 {[%clk 0:01:00]} 1... Nf6! {Sound. [%cal Gc2c4]} (1... f5 $2 {Risky.}) 2. c4 ± 1-0\n"


@pytest.mark.parametrize("tags", ["", TAGS])
@pytest.mark.parametrize(
    ("drop", "before", "after"),
    [
        ("comments", GAME, "1. d4 Nf6! (1... f5 $2) 2. c4 ± 1-0\n"),
        ("variations,signs,clocks,arrows", GAME, "1. d4 Nf6 {Sound.} 2. c4 1-0\n"),
        ("clocks", "1. d4 { [%eval 0.1] [%clk 0:01:00] } 1... d5", "1. d4 { [%eval 0.1] } 1... d5"),
        ("clocks", "1. d4 [%clk 0:01:00] d5 2. c4 *", "1. d4 d5 2. c4 *"),
        ("evals", "1. d4{[%eval 1]}{Good.}d5 *", "1. d4{Good.}d5 *"),
        ("evals", "1. d4 {Good.} {[%eval #3]} 1... d5 {} *", "1. d4 {Good.} 1... d5 {} *"),
        ("comments", "{Intro} 1.d4{a}1...d5 ({b} 1...f5 {c}) *", "1.d4 d5 (1...f5) *"),
        ("comments", "1. d4 {a} (1. c4) {b} 1... d5 *", "1. d4 (1. c4) 1... d5 *"),
        ("comments", "1. d4\r\n{a}\r\n1... d5 {b}\r\n2. c4 *", "1. d4\r\nd5\r\n2. c4 *"),
        ("comments", "1. d4 d5 2. c4 ; a (gambit\n2... e6 *", "1. d4 d5 2. c4\ne6 *"),
        ("variations", "1. d4 (1. c4 (1. e4 {:)}) e5) 1... d5 {(a)} *", "1. d4 d5 {(a)} *"),
        ("variations", "1. d4 (1. Yf9 Ke5) 1... d5 *", "1. d4 d5 *"),
        ("signs", "1. e4! 1... f6?? 2. Qh5!+ +- {Wow!} *", "1. e4 1... f6 2. Qh5+ {Wow!} *"),
        ("signs", "1. e4 c5 2. Nf3 N d6 ⌓ 3. d4± *", "1. e4 c5 2. Nf3 d6 3. d4 *"),
        ("comments", "1. e4 e5 2. Nf3 Better is 2. Bc4. 2... Nc6 *", "1. e4 e5 2. Nf3 Nc6 *"),
    ],
)
def test_all_else_keeps_its_bytes(tags, drop, before, after):
    assert converted(tags + before, source="en", kind="moves", drop=drop) == tags + after


@pytest.mark.parametrize("layout", ["same", "pgn", "json", "html", "latex", "markdown"])
@pytest.mark.parametrize("style", ["letters", "long", "fide"])
def test_the_output_is_that_of_a_game_without_the_parts(layout, style):
    options = {"target": "de", "layout": layout, "style": style}
    bare = converted(TAGS + "1. d4 Nf6 2. c4 1-0\n", **options)
    assert converted(TAGS + GAME, drop=DROPPABLE, **options) == bare


@pytest.mark.parametrize("tag", ["en", "ja"])
def test_sentences_lose_their_signs_and_keep_a_description(tag):
    words = converted("1. e4! e5 $14 2. Nf3 *", target=tag, style="words")
    assert converted(words, drop="signs") == "1. e4 e5 2. Nf3 *"
    assert "{pawn to e4}" in converted("1. e4 {x}", drop="comments", describe="en")


@pytest.mark.parametrize("ending", ["", "\n\n*\n"])
def test_a_resignation_still_gives_the_result(ending):
    text = "1. e4 e5 2. Qh5 Ke7 3. Bc4 Black resigns." + ending
    assert converted(text, layout="pgn", drop="comments").rstrip().endswith("3. Bc4 1-0")


def test_a_fault_has_its_place_in_the_input():
    text = TAGS + "1. e4 {a\nlong note} e5 *\n\n" + TAGS + "1. d4 {b\nc} (1. c4) 1... Yf6 *\n"
    (fault,) = translate(text, Options(source="en", drop="comments,variations")).diagnostics
    assert (fault.line, fault.column, fault.token) == (9, 17, "Yf6")


@pytest.mark.parametrize("text", ["1. e4 (1. d4 e5 2. Nf3 *", "1. e4 {so e5 2. Nf3 *"])
def test_what_is_never_closed_stays_and_is_reported(text):
    result = translate(TAGS + text, Options(source="en", drop="comments,variations"))
    assert (result.text, result.ok, len(result.diagnostics)) == (TAGS + text, False, 1)


def test_wrong_uses_say_what_exists():
    with pytest.raises(OptionError, match="clocks, evals or arrows"):
        translate("1. e4", Options(drop=["comments", "nags"]))
    with pytest.raises(InputError, match="--as"):
        translate("<p>1. e4 (1. d4)</p>", Options(drop="variations"))


@pytest.mark.parametrize("style", ["standard", "long", "words"])
def test_in_place_compares_what_was_to_be_kept(tmp_path, style):
    path = tmp_path / "a.pgn"
    path.write_text(annotated_pgn(3))
    arguments = ("-f", "en", "-t", "de", "-s", style, "--drop", "comments", "--drop", "variations")
    assert cli(*arguments, "-i", path).exit_code == 0
    assert not set("{(") & set(path.read_text())
    assert main_line(converted(path.read_text("utf-8"), layout="pgn")) == main_line(
        annotated_pgn(3)
    )


def roughened(text, chance):
    scraps = [
        *("\n", "", "\r\n", "  ", " {} ", "{[%eval 1]}", " ; (a {\n", "\n%x\n", " (=) ", " (so) "),
        *("! ", " ?! ", " ± ", "+- ", " N ", " $3 ", " ( ", " ) ", " { ", " } ", " () ", " □ "),
    ]
    tags, _, moves = text.partition("\n\n")
    words = [word + " " for word in moves.split(" ")]
    for at in chance.sample(range(len(words)), chance.choice([0, 1, 1, 2])):
        words[at] = words[at][:-1] + chance.choice(scraps)
    return f"{tags}\n\n{''.join(words)}"


@pytest.mark.parametrize(("seed", "tag"), list(enumerate(sorted(language_table()))))
def test_the_fast_path_equals_the_full_one(seed, tag):
    chance = random.Random(seed)
    for trial in range(6):
        game = converted(annotated_pgn(seed * 10 + trial, 10), source="en", target=tag)
        text = roughened(game, chance) + roughened(game, chance)
        options = Options(
            source=chance.choice([tag, tag, "auto"]),
            target="de",
            drop=chance.sample(DROPPABLE, chance.randint(1, 4)),
            **chance.choice([{}, {}, {"style": "long"}, {"style": "words"}, {"layout": "pgn"}]),
        )
        fast = translate(text, options)
        with full_path_only():
            assert translate(text, options) == fast, (text, options)


def test_an_ordinary_game_takes_the_fast_path(monkeypatch):
    monkeypatch.setattr("translator.pipeline.full_path.read_alone", None)
    assert "{" not in converted(annotated_pgn(5), source="en", drop=DROPPABLE)
    assert dropping.without_parts(b"1. e4 (or not) *", frozenset(DROPPABLE)) == b"~"


def test_words_stay_where_they_may_hold_moves_of_a_game():
    text = "1. d4 d5 {Calm.} 2. c4 1-0\n\nEnding\n\n40. Ra1 Kf8 41. Ra7 Ke8\n"
    result = translate(text, Options(source="en", drop="comments"))
    assert result.text == text.replace("{Calm.} ", "")
    assert [said.code for said in result.diagnostics] == ["fragment"]


def test_a_number_that_only_a_nag_called_for_goes():
    assert converted("1. d4 $1 1... d5 2. c4! 2... e6", drop="signs") == "1. d4 d5 2. c4 2... e6"


@pytest.mark.parametrize(
    ("drop", "expected"),
    [
        ("clocks", "1. d4 +0.2 d5 {-0.15/21} 2. c4 {Left at 9:30, with +0.5} *"),
        ("evals", "1. d4 0:07 d5 {1.5s} 2. c4 {Left at 9:30, with +0.5} *"),
        ("clocks,evals", "1. d4 d5 2. c4 {Left at 9:30, with +0.5} *"),
    ],
)
def test_bare_times_and_evaluations_go_unless_they_stand_among_words(drop, expected):
    text = "1. d4 +0.2 0:07 d5 {-0.15/21 1.5s} 2. c4 {Left at 9:30, with +0.5} *"
    assert converted(text, drop=drop) == expected


@pytest.mark.parametrize(
    "moves",
    [
        "1. d4 d5 2. c4 {a gambit e6 3. Nc3 {good} Nf6 *",
        "1. d4 d5; 2. c4 e6; 3. Nc3 Nf6 1-0",
        "1. d4 d 9 2. c4 e6 *",
    ],
)
def test_a_slip_of_the_hand_loses_no_move(moves):
    text = f'[Event "?"]\n\n{moves}\n'
    assert translate(text, Options(source="en", drop="comments")).text == text
