// Draws the page from its state, after each change: a header, the board, and a panel beside it.
import { button, choice, html, patch } from "./dom.js";
import { isTyping, onKey } from "./keys.js";
import { go, navigate, readAddress, showTab } from "./navigation.js";
import { moveForSolver } from "./opponent.js";
import { explainPanel } from "./panels/explain.js";
import { josekiPanel } from "./panels/joseki.js";
import { mapPanel } from "./panels/map.js";
import { movesPanel } from "./panels/moves.js";
import { playPanel, takePuzzle } from "./panels/play.js";
import { openRecord, recordPanel, takeUpload } from "./panels/record.js";
import { runPanel } from "./panels/run.js";
import { failureBar } from "./progress.js";
import { dropUnneeded, fetched, firstTrouble } from "./requests.js";
import { stage } from "./stage.js";
import { changed, hasOpponent, onChange, solverSide, state, update } from "./state.js";
import { capitalised } from "./words.js";

/** @type {Map<string, Panel>} */
const PANELS = new Map([
  ["Moves", movesPanel],
  ["Play", playPanel],
  ["Map", mapPanel],
  ["Joseki", josekiPanel],
  ["Explain", explainPanel],
  ["Record", recordPanel],
  ["Run", runPanel],
]);

/** @param {Diagram} diagram */
function header({ game, label, moves }) {
  const games = new Map(state.offer?.games.map((each) => [each.game, each.label]));
  games.set(game, label).set("", "Another size…");
  /** @param {string} chosen */
  const choose = (chosen) => {
    const name = chosen || prompt("A game's name, such as connect4:8x5 or hex:6");
    if (name) go({ game: name, moves: "" });
    changed();
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement)
      go({ game, moves: `${new FormData(event.target).get("moves")}` });
  };
  const wanted = state.wanted?.game ?? game;
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const named = { id: "moves", name: "moves", "aria-label": "Moves", placeholder: "Moves" };
  return html(
    "header",
    {},
    html("h1", {}, "firstmove"),
    choice("game", "Game", [...games], games.has(wanted) ? wanted : game, choose),
    html(
      "form",
      { id: "go", submit },
      html("input", { ...named, ...plain, value: moves }),
      html("button", {}, "Go"),
    ),
  );
}

/** @param {Diagram} diagram */
function study(diagram) {
  const tab = PANELS.has(state.tab) ? state.tab : "Moves";
  const tabs = [...PANELS.keys()].map((name) =>
    button(name, () => showTab(name), { "aria-current": name === tab && "page" }),
  );
  const rests = hasOpponent() && !solverSide();
  return html(
    "section",
    { id: "study" },
    html("nav", { id: "tabs", "aria-label": "Panels" }, ...tabs),
    rests && html("p", { id: "resting", class: "note" }, "The solver makes no moves in this tab."),
    html("div", { id: `panel-${tab}`, class: "panel" }, ...(PANELS.get(tab)?.(diagram) ?? [])),
  );
}

/** Must be drawn last, when all the requests that the page needs are known. */
function notice() {
  const trouble = firstTrouble();
  const words = trouble ? `${trouble.message}. Trying again…` : state.notice;
  const close = !trouble && button("Close", () => update(state, { notice: undefined }));
  const alert = words && html("p", {}, html("span", {}, capitalised(words)), close);
  return html("div", { id: "notice", role: "alert" }, alert);
}

/** Takes each answer that moves the board on. */
function advance() {
  /** @type {Asked<Offer>} */
  const games = fetched("games", {});
  if (games.answer && !state.offer) {
    state.offer = games.answer;
    readAddress();
  }
  takeUpload();
  takePuzzle();
  navigate();
  if (state.diagram) moveForSolver(state.diagram);
  return failureBar(games);
}

function draw() {
  const failure = advance();
  const { diagram } = state;
  const main = diagram && html("main", {}, stage(diagram), study(diagram));
  patch(document.body, html("body", {}, diagram ? header(diagram) : failure, main, notice()));
  dropUnneeded();
}

/** @param {DataTransfer | null} data */
const contentOf = (data) => data?.files[0] ?? data?.getData("text/plain") ?? "";

document.addEventListener("keydown", onKey);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  openRecord(contentOf(event.dataTransfer));
});
document.addEventListener("paste", (event) => {
  if (!isTyping(event)) openRecord(contentOf(event.clipboardData));
});
window.addEventListener("popstate", readAddress);
window.addEventListener("beforeprint", () => {
  state.printing = true;
  draw();
});
window.addEventListener("afterprint", () => update(state, { printing: false }));
onChange(draw);
