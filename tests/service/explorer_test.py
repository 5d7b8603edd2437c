"""The explorer in a real browser, against the real server."""

import shutil
import sys
import unittest

from browsing import BrowserTest, start_browser
from selenium.webdriver.common.keys import Keys
from serving import TREE, wait_until

# A reply with these fields has used all its time, so the page asks again.
TIMED_OUT = {"nodes": 1000, "seconds": 99}


def setUpModule():
    BrowserTest.browser = start_browser()
    unittest.addModuleCleanup(BrowserTest.browser.quit)


class Explorer(BrowserTest):
    games = ()

    def setUp(self):
        super().setUp()
        self.serve("--threads", "1", *self.games)
        self.screen(1400, 850, "light")

    def signs(self):
        return self.texts("#board .sign")

    def start_game(self, query, side):
        self.open(query + "&tab=Play")
        self.choose("#solver", side)

    def stones(self):
        return len(self.texts("#board .stone"))


class Navigation(Explorer):
    def test_clicks_keys_and_the_address_move_through_a_game(self):
        self.open("game=connect4&moves=44433356")
        self.assertEqual(self.text("#game :checked"), "Connect Four")
        self.assertEqual(sorted(self.signs()), ["+2", "+4"] + ["−2"] * 5)
        self.assertEqual(self.texts("#board [data-place=d4] .sign"), ["+4"])
        self.assertEqual(self.text("#verdict"), "Red to move. Red wins in 14.")
        self.play("d6", "c2")
        self.settle("4443335643")
        self.assertTrue(self.browser.current_url.endswith("game=connect4:7x6&moves=4443335643"))
        self.keys(Keys.LEFT, Keys.LEFT)
        self.settle("44433356")
        self.keys(Keys.RIGHT, "3", "5", "6")
        self.settle("444333564356")
        self.find("#moves").send_keys("9", Keys.ENTER)
        self.see("#notice", "Move 13")

    def test_a_bad_address_gives_its_cause_and_a_board(self):
        self.open("game=hex:3&moves=z9")
        self.see("#notice", "z9")
        self.assertEqual(self.text("#game :checked"), "Hex 3×3")
        self.open("game=chess&tab=constructor", settle=False)
        self.see("#notice", "Unknown game")

    def test_the_tables_follow_the_board_when_replies_are_slow_and_out_of_order(self):
        self.open("game=hex:3")
        self.intercept("position.*moves=a1", hold=True)
        self.play("a1")
        self.wait_for_held()
        self.assertEqual((self.signs(), self.texts("#results, #line")), ([], []))
        self.play("b2")
        self.settle("a1 b2")
        shown = self.text("main")
        self.assertEqual(self.signs(), ["−"] * 7)
        self.release()
        self.assertEqual(self.text("main"), shown)

    def test_a_slow_position_does_not_replace_a_later_one(self):
        self.open("game=hex:3")
        self.intercept("diagram.*moves=a1", hold=True)
        self.click("#results .move", "a1")
        self.play("c3")
        self.see("#notice", "not played")
        self.click("#results .move", "b2")
        self.settle("b2")
        self.release()
        self.assertEqual((self.moves(), self.stones()), ("b2", 1))

    def test_all_of_a_move_can_be_made_by_keyboard(self):
        self.open("game=hex:3")
        self.find("#go button").send_keys(Keys.TAB)
        focus = "return document.activeElement.getAttribute('aria-label')"
        self.assertEqual(self.script(focus), "b2, Black wins")
        self.keys(Keys.LEFT)
        self.keys(Keys.ENTER)
        self.settle("a2")
        self.assertEqual(self.script(focus), "a2, Black")
        self.keys(Keys.TAB)
        self.assertEqual(self.browser.switch_to.active_element.text, "Start")


class Answers(Explorer):
    def test_the_solver_searches_on_for_a_proof_and_marks_a_guess(self):
        self.open("game=hex:3")
        guess = {"move": "a1", "winner": "unknown", "proven": False} | TIMED_OUT
        self.intercept("move\\?", times=3, body=guess)
        self.press("Best move")
        self.eventually(self.stones, 1)
        self.assertNotEqual(self.moves(), "a1")
        self.assertEqual(self.texts(".guess"), [])
        self.press("Undo")
        self.settle("")
        self.intercept("move\\?", times=99, body=guess)
        self.press("Best move")
        self.settle("a1")
        self.assertEqual(self.text("#guessed"), "The solver's a1 is a guess, not proven.")
        self.assertEqual(self.texts("#played .move"), ["a1 (guess)"])

    def test_a_long_search_goes_on_until_it_is_stopped_and_its_guesses_are_no_results(self):
        self.open("game=connect4:4x4")
        forecast = {"first": 0.3, "draw": 0, "second": 0.7}
        results = [
            {"move": "1", "winner": "draw", "score": 0},
            {"move": "2", "winner": "unknown", "forecast": forecast},
            {"move": "3", "winner": "unknown"},
        ]
        bounds = [{"move": "3", "lo": -5, "hi": 0}]
        partial = {"winner": "unknown", "lo": 0, "hi": 5, "complete": False} | TIMED_OUT
        partial |= {"results": results, "move_bounds": bounds}
        guessed = partial | {"forecast": {"first": 0, "draw": 0.004, "second": 0.996}}
        self.intercept("position", times=2, body=guessed)
        self.intercept("position", times=2, body=partial)
        self.intercept("position", hold=True)
        self.play("b1")
        self.wait_for_held()
        self.see("#stage .search", "Searching: 1 of 3 moves proven · 3,000 nodes")
        self.assertEqual(self.text("#verdict"), "Yellow to move. At least a draw for Yellow.")
        self.assertIn("not a proof: draw\xa01%, Yellow\xa099%", self.text("#forecast"))
        self.assertEqual(self.signs(), ["=", "≤0", "70%"])
        self.assertEqual(self.texts("#results .badge"), ["?", "=", "≤0"])
        self.assertIn("At most a draw for Yellow", self.text("#results"))
        self.shoot("forecast")
        self.press("Stop")
        self.release()
        self.see("#stage .search", "stopped: 1 of 3")
        self.press("Search on")
        self.see("#verdict", "Draw")
        self.settle()
        self.assertEqual(self.texts(".guess, .search"), [])

    def test_a_server_that_does_not_search_is_not_asked_again_and_again(self):
        self.serve("--read-only")
        self.open("game=connect4:4x4")
        self.see("#stage .search", "This server does not search: 0 of 4 moves proven.")
        self.assertEqual(len(self.asked("position")), 2)


class ConnectFour(Explorer):
    """The opening of the usual board, which the book that comes with the program answers."""

    books = ()

    def test_the_best_move_keeps_the_win(self):
        self.open("game=connect4&moves=2")
        self.press("Best move")
        self.settle("23")
        self.assertEqual(self.texts(".guess"), [])

    def test_only_a_line_with_the_exact_score_is_called_best_play(self):
        self.open("game=hex:3")
        self.assertEqual(self.text("#line b"), "A winning line ")
        self.choose("#game", "Connect Four")
        self.click("#scores")
        self.eventually(self.signs, list("−−=+=−−"))
        self.settle("")
        self.see("#line b", "Best play ")
        self.eventually(lambda: len(self.texts("#line .move")), 41)

    def test_a_joseki_marks_the_only_moves_and_prints_by_itself(self):
        self.open("game=connect4&tab=Joseki")
        self.choose("#plies", "6")
        self.eventually(lambda: self.text("figure .move"), "4! 4 4! 4 4! 2")
        self.settle()
        self.assertEqual(self.text("figure .label"), "6 1 2 3 4 5")
        self.assertEqual(self.texts("#missing"), [])
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        shown = [self.find(each).is_displayed() for each in ("figure", "#board", "#tabs", "#plies")]
        self.assertEqual(shown, [True, False, False, False])


class Play(Explorer):
    def test_the_solver_wins_a_won_game_which_is_marked_and_reviewed(self):
        self.start_game("game=hex:3&moves=a1", "Black (first)")
        self.play("b1")
        while "over" not in self.text("#verdict"):
            wait_until(lambda: self.stones() % 2 == 1)
            self.settle()
            if "over" not in self.text("#verdict"):
                stones = self.stones()
                self.click("#board .playable")
                self.eventually(self.stones, stones + 2)
        self.assertEqual(self.text("#verdict"), "Game over. Black wins.")
        self.assertIn(len(self.texts("#board .won.x")), (3, 4))
        self.see("#review", "Black made 1 mistake, and White 1.")
        self.shoot("review")
        self.click("#review .move", "b1?")
        self.settle("a1")
        self.click("#annotation td > .move", "b1?")
        self.settle("a1 b1")
        self.see("#resting", "no moves")

    def test_the_solver_plays_on_after_back_a_row_and_a_failed_request(self):
        self.start_game("game=hex:4", "White (second)")
        self.play("a1")
        self.eventually(self.stones, 2)
        self.browser.back()
        self.settle("")
        self.click("#values")
        self.click("#tabs button", "Moves")
        self.click("#results .move", "b1")
        self.eventually(self.stones, 2)
        self.intercept("move\\?", status=0)
        self.intercept("move\\?", hold=True)
        self.intercept("diagram", status=503, body={"error": "busy"})
        self.click("#board .playable")
        self.wait_for_held()
        self.see("#notice", "The server does not answer. Trying again")
        self.release()
        self.eventually(self.stones, 4)
        self.intercept("move\\?", status=400, body={"error": "no"})
        self.click("#board .playable")
        self.press("Try again")
        self.eventually(self.stones, 6)
        self.assertEqual(self.text("#notice"), "")

    def test_a_click_is_refused_while_the_solver_thinks(self):
        self.start_game("game=hex:4", "White (second)")
        self.intercept("diagram", hold=True)
        self.intercept("move\\?", hold=True)
        self.play("a1", "b1")
        self.release()
        self.see("#notice", "It is the solver's turn")
        self.press("Close")
        self.play("c1")
        self.see("#notice", "It is the solver's turn")
        self.release()
        self.eventually(self.stones, 2)
        self.settle()
        self.assertEqual(len(self.moves().split()), 2)
        self.assertIn("not played", self.text("#notice"))

    def test_a_reply_that_comes_after_undo_is_not_played(self):
        self.start_game("game=hex:4", "White (second)")
        self.intercept("move\\?", hold=True)
        self.play("a1")
        self.wait_for_held()
        self.press("Undo")
        self.settle("")
        self.release()
        self.settle("")

    def test_a_reload_keeps_the_settings_and_the_opponent(self):
        self.start_game("game=connect4:4x4", "Yellow (second)")
        self.choose("#level", "Casual")
        self.click("#values")
        self.click("#scores")
        self.browser.refresh()
        self.see("#solver :checked, #level :checked", "Yellow (second) Casual")
        self.eventually(self.signs, list("===="))
        self.play("a1")
        self.eventually(self.stones, 2)
        self.assertIn("mistakes=25", self.asked("move")[0])

    def test_either_side_may_swap(self):
        self.open("game=hex:3&moves=a3")
        self.assertEqual(self.texts("#results tbody td")[:3], ["swap", "+", "White wins"])
        self.click(".placeless", "swap")
        self.settle("a3 swap")
        self.assertEqual(self.texts("#board [data-place=c1] .stone.o"), [""])
        self.start_game("game=hex:3", "White (second)")
        self.click("#swap")
        self.play("b2")
        self.settle("b2 swap")

    def test_a_puzzle_refutes_a_wrong_move_and_is_played_to_the_win(self):
        self.open("game=connect4:5x4&tab=Play")
        self.press("New puzzle")
        self.see("#puzzle", "Only one move wins")
        start = self.moves()
        self.assertEqual(self.signs(), [])
        verdict = self.get("/api/position", game="connect4:5x4", moves=start)
        wrong = [each for each in verdict["results"] if each["winner"] != verdict["to_move"]]
        self.assertEqual(len(wrong), len(verdict["results"]) - 1)
        self.keys(wrong[0]["move"])
        self.see("#verdict", "gives the win away")
        self.shoot("puzzle")
        self.press("Take it back")
        self.settle(start)
        while "Solved" not in self.text("#puzzle"):
            stones = self.stones()
            self.press("Show the move")
            wait_until(lambda: self.stones() == stones + 2 or "Solved" in self.text("#puzzle"))
        self.assertGreaterEqual(len(self.texts("#board .won")), 4)


class Study(Explorer):
    def test_a_joseki_stays_while_it_is_walked_and_else_follows_the_board(self):
        self.open("game=hex:4&moves=d1&tab=Joseki")
        self.click("figure .move")
        self.eventually(self.stones, 2)
        self.settle()
        self.assertEqual(self.text("h2"), "Hex 4×4 after d1")
        self.assertEqual(len(self.texts("figure .move[aria-current]")), 1)
        self.shoot("joseki")
        self.find("#moves").send_keys(Keys.CONTROL, "a", Keys.NULL, "a4 a1", Keys.ENTER)
        self.see("h2", "Hex 4×4 after a4 a1")

    def test_a_joseki_that_is_cut_short_says_what_is_missing(self):
        self.open("game=hex:3&tab=Joseki")
        self.choose("#plies", "1")
        self.open("game=connect6&moves=j10+a1+s1+j8+k9+a3+s3&tab=Joseki", settle=False)
        self.see("#missing", "only a few of Black's moves were tried")
        tree = self.get("/api/joseki", game="connect6", moves=self.moves(), plies=1, boards=1)
        self.intercept("joseki", times=99, body=tree | {"complete": False, "seconds": 0})
        self.choose("#plies", "6")
        self.see("#missing", "The search has not finished this tree.")

    def test_an_unproven_opening_follows_forecasts_that_are_marked_as_guesses(self):
        self.run_program("train", "hex:11", "--nodes", "1", "--threads", "1", "--out", "hex.guide")
        self.serve("--threads", "1", "--time-limit", "0.05", "--guide", "hex.guide")
        self.open("game=hex:3&tab=Joseki")
        self.choose("#plies", "1")
        self.click("#values")
        self.choose("#game", "Hex 11×11")
        self.see("figure .move.guess", "~")
        self.assertIn("Who wins is not proven. This tree follows forecasts", self.text("#missing"))
        self.assertNotIn("wins", self.text("figure"))

    def test_a_tree_that_is_too_large_has_a_way_on(self):
        self.open("game=hex:3&tab=Joseki")
        self.intercept("joseki.*plies=8", status=413, body={"error": "too many"})
        self.choose("#plies", "8")
        self.press("Show 6 plies")
        self.see("figure", "Diagram 1")
        self.assertEqual(self.text("#plies :checked"), "6")

    def test_the_map_and_the_reason(self):
        self.open("game=hex:5&moves=a1&tab=Map")
        self.assertEqual(self.texts("#map .sign").count("+"), 13)
        self.click("#map [data-place=c3]")
        self.settle("c3")
        self.open("game=connect:3x3:k=3:p=1:q=1&tab=Map")
        self.see(".panel", "0 of 3 first moves, with symmetric moves counted once.")
        self.open("game=connect4&moves=55536427424221&tab=Explain")
        self.see(".panel", "Red plays d4.")
        self.assertEqual(self.texts("#board [data-place=d4] .label"), ["!"])
        self.assertEqual(sorted(self.texts("#board .caption")), list("123456abcdefg"))
        self.shoot("explain")

    def test_the_last_record_is_annotated_and_its_names_stay_text(self):
        self.open("game=connect4:4x4")
        name = "<img src=x onerror=alert(1)>"
        self.give("drop", f"(;GM[11]SZ[3]PB[{name}];B[a1]C[<b>];W[b2])")
        self.settle("a1 b2")
        self.assertEqual(self.texts("h2"), [f"{name} against White"])
        self.assertEqual(self.texts("#annotation td > .move"), ["a1?", "b2!"])
        self.assertEqual(self.texts(".panel img, .panel b"), [])
        self.click("summary", "Better line")
        self.click("details .move")
        self.eventually(self.stones, 1)
        self.see("#verdict", "Black wins")
        self.intercept("record", hold=True)
        self.give("paste", "(;GM[11]SZ[3];B[c3])")
        self.wait_for_held()
        self.assertEqual(self.texts("#annotation"), [])
        self.give("paste", "(;GM[11]SZ[3];B[b2];W[c1])")
        self.settle("b2 c1")
        self.release()
        self.assertEqual(self.texts("#annotation td > .move"), ["b2", "c1"])
        self.choose("#game", "Tic-tac-toe")
        self.see(".panel", "The board has left this record.")
        self.assertEqual(self.texts("#annotation"), [])

    def test_the_opening_of_a_record_with_a_swap_is_judged_under_the_swap_rule(self):
        self.open("game=hex:3")
        self.give("paste", "(;GM[11]SZ[3];B[a1];W[swap-pieces];B[b2])")
        self.settle("a1 swap b2")
        self.assertEqual(self.texts("#annotation td > .move")[:2], ["a1", "swap?"])
        self.see("#annotation", "under the swap rule")


class Games(Explorer):
    games = [str(TREE / f"examples/games/{name}.toml") for name in ("y", "bridg-it")]

    def test_pieces_turns_of_two_stones_and_rule_files(self):
        self.open("game=loa:4")
        self.play("b1")
        self.eventually(lambda: sorted(self.signs()), ["+", "−", "−"])
        self.play("b3")
        self.settle("b1-b3")
        self.open("game=connect6&moves=j10+a1+s1")
        self.see("#verdict", "Black wins")
        self.assertEqual(self.signs(), ["+", "+"])
        self.play("k11", "l10")
        self.eventually(self.moves, "j10 a1 s1 k11 l10")
        for title, wins in ("Y", 3), ("Bridg-it", 25):
            self.choose("#game", title)
            self.eventually(lambda: self.signs().count("+"), wins)
            self.shoot(title)

    def test_every_panel_fits_a_phone_in_the_dark(self):
        self.screen(390, 820, "dark")
        self.open("game=connect4:5x4&moves=33")
        colour = self.find("body").value_of_css_property("background-color")
        self.assertEqual(colour, "rgba(21, 23, 27, 1)")
        for tab in self.texts("#tabs button"):
            self.click("#tabs button", tab)
            self.settle()
            spilt = """return [...document.querySelectorAll("html, #tabs, .panel")]
                .filter((each) => each.scrollWidth > Math.min(390, each.clientWidth)).length"""
            self.assertEqual(self.script(spilt), 0, tab)
        hosts = self.script("return performance.getEntriesByType('resource').map(e => e.name)")
        self.assertEqual([host for host in hosts if not host.startswith(self.url)], [])


class Runs(Explorer):
    def test_a_run_that_is_stopped_shows_what_is_still_unknown(self):
        self.open("game=hex:3&tab=Run")
        run = self.start("table", "hex:11", "--threads", "1", "--memory", "64M", "--quiet")
        self.see(".panel", "working")
        run.terminate()
        self.see(".panel dl", "Stopped")
        self.assertIn("Still unknown63 positions", self.text(".panel dl"))
        self.assertNotIn("working", self.text(".panel"))

    def test_the_outline_of_a_running_proof_is_a_map_that_opens_its_positions(self):
        self.open("game=hex:3&tab=Run")
        self.click("#values")
        run = self.start(
            "solve",
            "connect4:9x6",
            "--db",
            "firstmove.db",
            "--threads",
            "1",
            "--memory",
            "64M",
            "--guide",
            "off",
            "--quiet",
        )
        wait_until(lambda: len(self.texts(".tile")) > 1)
        run.terminate()
        self.see(".panel dl", "Stopped")
        self.eventually(lambda: "●" in self.text("#outline"), False)
        self.shoot("outline")
        moves = next(each for each in self.texts("#open .move") if each != "start")
        self.click(f".tile[data-moves='{moves}']")
        self.settle(moves)
        self.assertEqual(self.text("#game :checked"), "Connect Four 9×6")

    def test_the_areas_of_the_map_are_costs_and_fill_in_as_leaves_are_proven(self):
        def part(parent, moves, state, share=0, spent=0):
            fields = {"bet": len(moves) == 1, "searching": False, "share": share, "spent": spent}
            return {"parent": parent, "moves": moves, "state": state} | fields

        def show(left, *leaves):
            parts = [part(None, "", "split", 1), part(0, "1", "failed", 0, 100)]
            parts += [part(0, "2", "split", 1), *leaves]
            outline = {"game": "connect4:4x4", "state": "running", "bet": "first", "parts": parts}
            outline |= {"leaves": 2, "leaves_proven": 0, "failed_bets": 1, "open": []}
            outline |= {"nodes_left": {"likely": left}, "open_bets": [parts[2]]}
            self.intercept("outline", times=999, body=outline)
            self.script("network.rules.reverse()")

        def areas():
            return self.script(
                """return Object.fromEntries([...document.querySelectorAll(".tile")].map((tile) => {
                  const {width, height} = tile.querySelector("rect").getBBox();
                  const percent = Math.round(100 * width * height / (360 * 250));
                  return [tile.querySelector("title").textContent, percent];
                }))"""
            )

        shutil.copytree(TREE / "tests/released/files/store", self.folder / "firstmove.db")
        self.open("game=hex:3")
        show(800, part(2, "21", "open", 0.25, 100), part(2, "22", "open", 0.75))
        self.click("#tabs button", "Run")
        self.eventually(areas, {"1, a failed bet": 10, "21, open": 30, "22, open": 60})
        self.assertEqual(self.texts("#bets .move, #failed .move"), ["2", "1"])
        show(500, part(2, "21", "proven", 0, 400), part(2, "22", "open", 1))
        self.eventually(areas, {"1, a failed bet": 10, "21, proven": 40, "22, open": 50})

    def test_a_run_that_is_stopped_between_two_steps_does_not_look_done(self):
        # Its one position was solved, and it was stopped on the way to the main line.
        shutil.copytree(TREE / "tests/released/files/store", self.folder / "firstmove.db")
        self.open("game=hex:3&tab=Run")
        self.see(".panel dl", "Answered1 so farStill unknownThe rest of the task")
        self.assertNotIn("working", self.text(".panel"))


if __name__ == "__main__":
    if not shutil.which("chromedriver"):
        sys.exit("There is no chromedriver.")
    unittest.main()
