"""Drives the explorer in Chromium. FIRSTMOVE_SHOTS names a folder for its pictures."""

import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select
from serving import ServerTest, wait_until

# The page may be drawn again during a click, and a progress bar appears only after a moment.
NOT_YET_CLICKABLE = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)

# Stands between the page and the server, so that a test can decide each reply's fate and order
# without a clock. A held reply is delivered even if the page has called its request off.
NETWORK = """
const realFetch = fetch;
window.network = {rules: [], held: [], asked: []};
const reply = (body, status = 200) => ({ok: status == 200, status, json: async () => body});
window.fetch = async (url, options) => {
  network.asked.push(url);
  const rule = network.rules.find(({pattern, times}) => times > 0 && url.match(pattern));
  if (!rule) return realFetch(url, options);
  rule.times -= 1;
  if (rule.status === 0) throw new TypeError("no connection");
  if (!rule.hold) return reply(rule.body, rule.status);
  const response = await realFetch(url, {...options, signal: undefined});
  const body = await response.json();
  await new Promise((release) => network.held.push(release));
  return reply(body, response.status);
};
"""


def start_browser():
    os.environ["no_proxy"] = "*"
    options = webdriver.ChromeOptions()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for word in (
        "--headless=new",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(word)
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NETWORK})
    return browser


class BrowserTest(ServerTest):
    """Its tests share `browser`, and each has a server of its own."""

    browser = None

    def tearDown(self):
        log = self.browser.get_log("browser")
        self.script("sessionStorage.clear()")
        self.browser.get("about:blank")
        origin = {"origin": self.url.rstrip("/"), "storageTypes": "local_storage"}
        self.browser.execute_cdp_cmd("Storage.clearDataForOrigin", origin)
        # A refusal by the API is logged too.
        self.assertEqual([each for each in log if each["source"] != "network"], [])

    def screen(self, width, height, scheme):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def shoot(self, name):
        if folder := os.environ.get("FIRSTMOVE_SHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")

    # Reading the page.

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def text(self, selector):
        return " ".join(self.texts(selector))

    def moves(self):
        return self.script("return document.querySelector('#moves')?.defaultValue")

    def eventually(self, read, expected):
        try:
            wait_until(lambda: read() == expected, 60)
        except AssertionError:
            self.assertEqual(read(), expected, self.text("body"))

    def see(self, selector, words):
        self.eventually(lambda: words if words in (now := self.text(selector)) else now, words)

    def settle(self, moves=None):
        """Waits until no position is on its way, and nothing is being searched."""
        if moves is not None:
            self.eventually(self.moves, moves)
        ready = "body:has(#stage[aria-busy=false]):not(:has(.busy))"
        self.eventually(lambda: len(self.texts(ready)), 1)

    # Using it.

    def open(self, query, settle=True):
        self.browser.get(f"{self.url}?{query}")
        wait_until(lambda: self.texts("#board"))
        if settle:
            self.settle()

    def click(self, selector, text=None):
        def attempt():
            found = self.script(
                """const [selector, text] = arguments;
                return [...document.querySelectorAll(selector)]
                  .find((each) => [null, each.textContent].includes(text))""",
                selector,
                text,
            )
            try:
                return found and found.click() is None
            except NOT_YET_CLICKABLE:
                return False

        wait_until(attempt, 60)

    def press(self, text):
        self.click("button", text)

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)

    def play(self, *places):
        for place in places:
            self.click(f"#board [data-place={place}]")

    def keys(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def give(self, kind, text):
        """Drops or pastes a record."""
        self.script(
            """const [kind, text] = arguments, data = new DataTransfer();
            if (kind == "drop") data.items.add(new File([text], "game.sgf"));
            else data.setData("text/plain", text);
            const init = {dataTransfer: data, clipboardData: data, bubbles: true};
            const event = new (kind == "drop" ? DragEvent : ClipboardEvent)(kind, init);
            document.body.dispatchEvent(event);""",
            kind,
            text,
        )

    # The network.

    def intercept(self, pattern, times=1, **fate):
        """The next such requests get a `body` and `status` (0 is no connection), or `hold`."""
        self.script("network.rules.push(arguments[0])", {"pattern": pattern, "times": times} | fate)

    def wait_for_held(self):
        wait_until(lambda: self.script("return network.held.length"), 60)

    def release(self):
        """Delivers the held replies, and returns when the page has taken them."""
        self.wait_for_held()
        self.browser.execute_async_script(
            "network.held.splice(0).forEach((release) => release()); setTimeout(arguments[0])"
        )

    def asked(self, route):
        return [url for url in self.script("return network.asked") if f"api/{route}?" in url]
