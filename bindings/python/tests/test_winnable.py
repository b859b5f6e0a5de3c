"""The installed package. WINNABLE names the command, whose files and figures it must agree with."""

import doctest
import json
import os
import pickle
import signal
import subprocess
import threading
from pathlib import Path

import pandas
import pytest

import winnable

ROOT = Path(__file__).parents[3]
# No machine finds the shortest win of a Spider deal.
ENDLESS = {"strategy": "ida", "time_limit": None, "memory": 64 << 20, "threads": 1}


def command(line):
    program = os.environ.get("WINNABLE", ROOT / "target/debug/winnable")
    return subprocess.run([program, *line.split()], check=True, capture_output=True, text=True).stdout


def after(position, moves):
    for move in moves:
        position = position.play(move)
    return position


def test_the_manual_is_true():
    page = ROOT / "docs/using/python.md"
    results = doctest.testfile(str(page), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert results.attempted > 10
    assert results.failed == 0


def test_a_position_reads_back_from_its_text_its_json_its_rules_and_a_pickle():
    position = winnable.deal("Relaxed Spider", 42, suits=2)
    assert str(position) == command("deal --game spider --rule suits=2,deal-on-empty=yes --deal 42")
    copies = [
        winnable.read(str(position)),
        winnable.read(str(position).encode("utf-16")),
        winnable.read(position.to_json()),
        winnable.deal("spider", "42", **position.rules),
        pickle.loads(pickle.dumps(position)),
    ]
    assert set(copies) == {position}
    move = position.legal_moves()[0]
    assert pickle.loads(pickle.dumps(move)) == winnable.Move(str(move)) == move
    assert position.play(move) != position


def test_a_position_shows_its_cards():
    position = winnable.read("game: spider\nrules: ranks=3 columns=2\nstock: AS\n1: <3S> 2S\n2:")
    assert (position.columns, position.face_down, position.stock) == ([["3S", "2S"], []], [1, 0], ["AS"])
    assert [(move.source, move.target, move.count) for move in position.legal_moves()] == [("c1", "c2", 1)]
    assert winnable.deal("calculation", 1).foundations == [1, 2, 3, 4]


def test_unseen_cards_get_a_hint_and_no_verdict():
    position = winnable.read((ROOT / "deals/spider/unseen.txt").read_bytes())
    assert None in position.columns[0]
    assert winnable.hint(position, node_limit=20_000) in position.legal_moves()
    solution = winnable.solve(position)
    assert (solution.verdict, solution.remedy, solution.arrangements) == ("unknown", "hint", None)
    with pytest.raises(ValueError, match="unseen"):
        winnable.prove(position)


def test_a_deal_is_lost_however_its_unseen_cards_lie():
    text = "game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C\n1: ?? 2S AH\n2: ?? 2H AS\n3:"
    solution = winnable.solve(winnable.read(text))
    assert solution.verdict == "unwinnable"
    assert solution.reason.endswith("(a crossed pair of two suits)")
    assert solution.arrangements == {"winnable": 0, "unwinnable": 2, "unknown": 0}


def test_hints_lead_to_a_win():
    start, played = winnable.deal("spiderette", 1, suits=1), []
    while move := winnable.hint(start, played):
        played.append(move)
    assert after(start, played).is_won


def test_a_proof_holds_of_its_own_deal_alone():
    lost, won = (winnable.deal("creepy-crawly", number) for number in (1, 2))
    proof = winnable.prove(lost)
    assert (winnable.check(lost, proof), winnable.check(won, winnable.prove(won))) == ("unwinnable", "winnable")
    for position, bad, cause in [(won, proof, "another deal"), (lost, proof[:-1], "cut short")]:
        with pytest.raises(winnable.ProofError, match=cause):
            winnable.check(position, bad)
    with pytest.raises(winnable.ProofError, match="node limit"):
        winnable.prove(won, node_limit=1)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda _: winnable.deal("freecell", 1), ValueError, "no game is called"),
        (lambda _: winnable.deal("spider", -1), ValueError, "not a deal number"),
        (lambda _: winnable.deal("spider", 1, suits=5), ValueError, "suits must be"),
        (lambda _: winnable.read("game: spider\n1: 7X"), ValueError, "line 2"),
        (lambda it: it.play(winnable.Move("c1 to c1")), winnable.IllegalMove, "another column"),
        (lambda it: winnable.solve(it, timelimit=1), TypeError, "timelimit"),
        (lambda it: winnable.solve(it, time_limit=-1), ValueError, "time_limit"),
        (lambda it: winnable.solve(it, threads=0), ValueError, "from 1 to 1024"),
        (lambda it: winnable.solve(it, no_prune=["luck"]), ValueError, "choose from"),
        (lambda it: winnable.solve(it, heuristic=lambda _: 1 / 0), ZeroDivisionError, "division"),
        (lambda it: winnable.solve(it, heuristic=lambda _: "high"), TypeError, "str"),
        (lambda _: winnable.rate("spider", range(0)), ValueError, "name some deals"),
        (lambda _: winnable.rate("spider", [1], luck=1), ValueError, "no rule"),
        (
            lambda _: winnable.bench("spider", [1], {"bad": lambda _: 1 / 0}, node_limit=9),
            ZeroDivisionError,
            "division",
        ),
        (lambda _: winnable.rate_player("spider", [1], lambda _: 1 / 0), ZeroDivisionError, "division"),
        (lambda _: winnable.rate_player("spider", [7], lambda _: winnable.Move("c1 to c1")), winnable.IllegalMove, "7"),
    ],
)
def test_a_mistake_raises_an_exception_that_names_the_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call(winnable.deal("spider", 1))


@pytest.mark.parametrize(
    "search",
    [
        lambda: winnable.solve(winnable.deal("spider", 1), **ENDLESS),
        lambda: winnable.solve(winnable.deal("spider", 1), heuristic=lambda _: 0, **ENDLESS),
        lambda: winnable.rate("spider", range(2**64), **ENDLESS),
    ],
)
def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(search):
    # A job in the background starts with the signal ignored, and the search would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        search()


def test_pandas_finds_the_true_win_rate_in_the_table_of_a_retried_file_and_in_rates_columns(tmp_path):
    results, table = tmp_path / "results.jsonl", tmp_path / "table.csv"
    for limit in (5, 100_000):
        summary = command(
            f"rate --game scorpion --deals 1..500 --node-limit {limit} --out {results} --retry-unknown --json"
        )
    command(f"table {results} --out {table}")
    stored = pandas.read_csv(table)
    assert (stored.verdict == "winnable").mean() == json.loads(summary)["winnable"] / 500
    kinds = {name: stored[name].dtype.kind for name in ("deal", "ranks", "nodes", "seconds", "win_length")}
    assert kinds == {"deal": "i", "ranks": "i", "nodes": "i", "seconds": "f", "win_length": "f"}
    assert (stored.shortest.isna() == (stored.verdict != "winnable")).all()
    assert stored.shortest.dropna().infer_objects().dtype.kind == "b"

    rated = winnable.rate("scorpion", range(1, 501), node_limit=100_000)
    fresh = pandas.DataFrame(rated.columns).astype({"deal": int})
    shared = ["deal", "verdict", "nodes", "win_length"]
    pandas.testing.assert_frame_equal(fresh[shared], stored[shared])
    assert list(rated.interval) == json.loads(summary)["interval"]


def test_results_that_pandas_has_saved_still_merge(tmp_path):
    results = tmp_path / "results.csv"
    before = command(f"rate --game creepy-crawly --deals 1..50 --node-limit 55 --keep unknown --out {results} --json")
    pandas.read_csv(results).to_csv(results)
    assert json.loads(command(f"merge {results} --json"))["nodes_per_deal"] == json.loads(before)["nodes_per_deal"]


def test_deals_come_as_a_range_a_list_or_text():
    for deals in (range(2, 7, 2), [6, "2", 4, 4], "2,4,6"):
        assert winnable.rate("calculation", deals).columns["deal"] == ["2", "4", "6"]


def test_examples_and_generated_deals_come_with_wins():
    examples = winnable.examples("creepy-crawly", range(1, 41))
    assert [position for position, _, _ in examples] == [winnable.deal("creepy-crawly", n) for n in range(1, 41)]
    assert {(verdict, after(position, moves).is_won) for position, verdict, moves in examples} == {
        ("winnable", True),
        ("unwinnable", False),
    }
    ordered = winnable.generate("creepy-crawly", 3, "hard")
    printed = command("generate --game creepy-crawly --count 3 --difficulty hard --json").splitlines()
    assert [one["position"] for one in ordered] == [winnable.read(line) for line in printed]
    assert all(after(one["position"], one["moves"]).is_won for one in ordered)


def test_a_heuristic_orders_the_search_by_any_scale_of_score():
    def by_stock(scale):
        return lambda position: scale * len(position.stock)

    heuristics = {"early": by_stock(1), "slightly": by_stock(0.001), "late": by_stock(-1), "named": "scott"}
    rows = winnable.bench("creepy-crawly", range(1, 21), heuristics, strategy="dfs", node_limit=300)
    nodes = {row["name"]: row["nodes"]["total"] for row in rows}
    assert list(nodes) == ["default", *heuristics]
    assert nodes["early"] == nodes["slightly"] != nodes["late"]


def test_a_player_sees_no_hidden_card_and_ours_beats_one_who_gives_up():
    views = []
    assert winnable.rate_player("creepy-crawly", [2], views.append)["lost"] == 1
    position, (view,) = winnable.deal("creepy-crawly", 2), views
    assert view.face_up == [column[1:] for column in position.columns]
    assert (view.face_down, view.stock, view.next_card) == ([1] * 8, 4, None)
    ours = winnable.rate_player("creepy-crawly", range(1, 21))
    assert ours["won"] == len(ours["won_deals"]) > 4
    assert winnable.rate("creepy-crawly", ours["won_deals"]).unwinnable == 0


def test_a_session_mends_a_card_and_keeps_the_moves():
    text = "game: spider\nrules: suits=2 ranks=3 columns=4 decks=1\ndiscarded: S H\n1: ?? AS\n2: ?? ?? AH\n3: 3S\n4:"
    session = winnable.Session(winnable.read(text), can_undo=True)
    session.play(winnable.Move("c1 to c4"))
    assert session.advise().slots == [(0, 0)]
    with pytest.raises(winnable.IllegalMove):
        session.play(winnable.Move("c4 to c1"))
    with pytest.raises(ValueError, match="not among the unseen"):
        session.name(["3S"])
    session.name(["2S"])
    assert session.rename((0, 0), "2H") is None
    assert (session.position.columns[0], len(session.moves), session.unseen) == (["2H"], 1, 2)
    session.undo()
    assert session.position.columns[0] == ["2H", "AS"]
