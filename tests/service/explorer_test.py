"""The explorer in a real browser. FIRSTMOVE_SHOTS names a folder for its pictures."""

import os
import shutil
import sys
import unittest

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from serving import TREE, ServerTest, wait_until


class Explorer(ServerTest):
    @classmethod
    def setUpClass(cls):
        os.environ["no_proxy"] = "*"
        options = webdriver.ChromeOptions()
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        for word in (
            "--headless=new",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ):
            options.add_argument(word)
        cls.browser = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        rules = [str(TREE / f"examples/games/{name}.toml") for name in ("y", "bridg-it")]
        self.serve("--time-limit", "60", *rules)
        self.screen(1100, 760, "light")

    def tearDown(self):
        log = self.browser.get_log("browser")
        self.browser.get("about:blank")
        # A refusal by the API is logged too.
        self.assertEqual([each for each in log if "/api/" not in each["message"]], [])

    def screen(self, width, height, scheme):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def settle(self, moves=None):
        wait_until(lambda: moves is None or self.find("#moves").get_property("value") == moves)
        wait_until(
            lambda: self.texts("#panel[aria-busy=false]") and "…" not in self.texts("#verdict")[0]
        )

    def open(self, query):
        self.browser.get(f"{self.url}?{query}")
        self.settle()

    def click(self, selector, text=None):
        def attempt():
            try:
                found = self.browser.find_elements("css selector", selector)
                found = [each for each in found if text in (None, each.text)]
                return found and found[0].click() is None
            except StaleElementReferenceException:
                return False

        wait_until(attempt)

    def play(self, *places):
        for place in places:
            self.click(f"#board [data-place={place}]")

    def shoot(self, name):
        if folder := os.environ.get("FIRSTMOVE_SHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")

    def test_clicks_keys_and_the_address_move_through_a_game(self):
        self.open("game=connect4&moves=44")
        self.assertEqual(self.texts("#board .sign"), ["−"] * 6 + ["+"])
        self.assertEqual(self.texts("#board [data-place=d3] .sign"), ["+"])
        self.play("d6", "c2")
        self.settle("4443")
        self.assertTrue(self.browser.current_url.endswith("game=connect4:7x6&moves=4443"))
        self.shoot("connect4")
        body = self.find("body")
        body.send_keys(Keys.LEFT, Keys.LEFT)
        self.settle("44")
        body.send_keys(Keys.RIGHT)
        self.settle("444")
        self.browser.refresh()
        self.settle("444")
        self.find("#moves").send_keys("9", Keys.ENTER)
        wait_until(lambda: "move 4" in self.texts("#error")[0])

    def test_the_solver_wins_a_won_game(self):
        self.open("game=hex:4")
        Select(self.find("#solver")).select_by_value("first")
        while "over" not in (verdict := wait_until(lambda: self.texts("#verdict")[0])):
            if verdict.startswith("White to move") and "…" not in verdict:
                stones = len(self.texts("#board .stone"))
                self.click("#board .playable")
                wait_until(lambda: len(self.texts("#board .stone")) == stones + 2)
        self.assertEqual(verdict, "Game over. Black wins.")

    def test_the_map_the_joseki_and_the_reason(self):
        self.open("game=hex:5&tab=Map")
        self.assertEqual(self.texts("#map .sign").count("+"), 13)
        self.shoot("map")
        self.click("#map [data-place=c3]")
        self.settle("c3")
        self.click("#tabs button", "Joseki")
        reply = wait_until(lambda: self.texts(".tree .move"))[1]
        self.click(".tree .move", reply)
        self.settle(f"c3 {reply}")
        self.assertEqual(self.texts(".tree .move")[0], "c3")
        self.shoot("joseki")
        for query in "game=hex:5&moves=c3+c4+b4", "game=connect4&moves=55536427424221":
            self.open(query + "&tab=Explain")
            self.assertTrue(self.texts("#board .label, #board .marked"))
            self.shoot("explain-" + query[5:8])

    def test_a_record_is_annotated_and_its_names_stay_text(self):
        self.open("game=connect4:4x4")
        name = "<img src=x onerror=alert(1)>"
        for kind, move in ("drop", "b2"), ("paste", "c1"):
            self.script(
                """const [kind, text] = arguments, data = new DataTransfer();
                if (kind == "drop") data.items.add(new File([text], "game.sgf"));
                else data.setData("text/plain", text);
                const init = {dataTransfer: data, clipboardData: data, bubbles: true};
                const event = new (kind == "drop" ? DragEvent : ClipboardEvent)(kind, init);
                document.body.dispatchEvent(event);""",
                kind,
                f"(;GM[11]SZ[3]PB[{name}];B[a1]C[<b>];W[{move}])",
            )
            self.settle(f"a1 {move}")
            self.assertEqual(self.texts("#panel h2"), [f"{name} against White"])
            self.assertEqual(self.texts("#panel td .move")[0], "a1?")
            self.assertEqual(self.texts("#panel img, #panel b"), [])
        self.shoot("record")
        self.click("#panel td .move")
        self.settle("a1")

    def test_pieces_turns_of_two_stones_and_rule_files(self):
        self.open("game=loa:4")
        self.play("b1")
        wait_until(lambda: sorted(self.texts("#board .sign")) == ["+", "−", "−"])
        self.shoot("loa")
        self.play("b3")
        self.settle("b1-b3")
        self.open("game=connect6&moves=j10+a1+s1")
        self.assertIn("Black wins", self.texts("#verdict")[0])
        self.assertEqual(self.texts("#board .sign"), ["+", "+"])
        self.shoot("connect6")
        self.play("k11", "l10")
        wait_until(lambda: self.find("#moves").get_property("value") == "j10 a1 s1 k11 l10")
        for title, wins in ("Y", 3), ("Bridg-it", 25):
            Select(self.find("#game")).select_by_visible_text(title)
            wait_until(lambda: self.texts("#board .sign").count("+") == wins)
            self.settle("")
            self.shoot(title)

    def test_a_running_batch_shows_on_a_phone_in_the_dark(self):
        self.screen(380, 820, "dark")
        self.open("game=connect4:6x5&moves=33&tab=Run")
        self.assertEqual(self.script("return document.documentElement.scrollWidth"), 380)
        self.assertEqual(
            self.find("body").value_of_css_property("background-color"), "rgba(21, 23, 27, 1)"
        )
        batch = self.start("table", "hex:11", "--threads", "1", "--memory", "64M", "--quiet")
        wait_until(lambda: "running" in "".join(self.texts("#panel dd")))
        self.shoot("phone")
        batch.terminate()
        wait_until(lambda: "stopped" in "".join(self.texts("#panel dd")))
        hosts = self.script("return performance.getEntriesByType('resource').map(e => e.name)")
        self.assertEqual([host for host in hosts if not host.startswith(self.url)], [])


if __name__ == "__main__":
    if not shutil.which("chromedriver"):
        sys.exit("There is no chromedriver.")
    unittest.main()
