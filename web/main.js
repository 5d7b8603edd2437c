// The page: one position, which is in the URL, its board, and a panel beside it.
import { call, joined } from "./api.js";
import { drawBoard } from "./board.js";
import { click, placeless, playable, valuesOf } from "./clicks.js";
import { byId, html, note } from "./dom.js";
import { explainPanel, movesPanel } from "./moves.js";
import { josekiPanel, mapPanel } from "./openings.js";
import { loadRecord, onRecord, recordPanel } from "./record.js";
import { runPanel } from "./run.js";
import { outcome, sideName } from "./words.js";

/** @type {Record<string, (explorer: Explorer) => Promise<import("./dom.js").Child[]>>} */
const PANELS = {
  Moves: movesPanel,
  Map: mapPanel,
  Joseki: josekiPanel,
  Explain: explainPanel,
  Record: recordPanel,
  Run: runPanel,
};

const games = byId("game", HTMLSelectElement);
const typed = byId("moves", HTMLInputElement);
const solver = byId("solver", HTMLSelectElement);
const values = byId("values", HTMLInputElement);
const exact = byId("exact", HTMLInputElement);
const panel = byId("panel", HTMLElement);
const alert = byId("error", HTMLElement);

/** @type {Diagram} */
let diagram;
/** @type {Verdict | undefined} */
let verdict;
/** @type {Marks | undefined} */
let marks;
/** @type {number[]} */
let picked = [];
/** The longest line that has been shown and begins with the present one, for redo. */
let ahead = { game: "", moves: "", history: /** @type {Diagram["history"]} */ ([]) };
let tab = "Moves";
let work = new AbortController();
/** Moves are made in order, each on the position that the last one left. */
let queue = Promise.resolve();

/** @param {unknown} error */
function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  alert.textContent = error instanceof Error ? error.message : String(error);
  alert.hidden = false;
}

/** @param {() => Promise<void> | void} step */
function enqueue(step) {
  queue = queue.then(step).catch(complain);
}

function draw() {
  const shown = values.checked && !marks ? verdict : undefined;
  drawBoard(byId("board", SVGSVGElement), diagram, {
    marks,
    picked,
    values: shown && valuesOf(diagram, shown, picked, exact.checked),
    playable: playable(diagram, picked),
    pick: (place) => enqueue(() => pick(place)),
  });
  const mover = `${sideName(diagram, diagram.to_move)} to move`;
  let words = verdict ? `${mover}. ${outcome(diagram, verdict.winner)}.` : `${mover}. Solving…`;
  if (!values.checked) words = `${mover}.`;
  if (diagram.winner) words = `Game over. ${outcome(diagram, diagram.winner)}.`;
  byId("verdict", HTMLElement).textContent = words;
}

function drawControls() {
  const { game, title, traits } = diagram;
  if (![...games.options].some(({ value }) => value === game))
    games.add(new Option(title, game), games.length - 1);
  games.value = game;
  typed.value = diagram.moves;
  document.title = `${title} ${diagram.moves} · firstmove`;
  const sides = /** @type {const} */ (["first", "second"]).map(
    (side) => new Option(sideName(diagram, side), side, false, solver.value === side),
  );
  solver.replaceChildren(new Option("nobody", ""), ...sides);
  byId("scored", HTMLElement).hidden = !traits.scores;
  byId("undo", HTMLButtonElement).disabled = diagram.history.length === 0;
  byId("redo", HTMLButtonElement).disabled = ahead.moves === diagram.moves;
  byId("best", HTMLButtonElement).disabled = diagram.finished;
  byId("others", HTMLElement).replaceChildren(
    ...placeless(diagram).map(({ move }) =>
      html("button", { click: () => enqueue(() => play(move)) }, move),
    ),
  );
  const aims =
    traits.aims[0] === traits.aims[1]
      ? `Each side ${traits.aims[0]}.`
      : `${traits.sides[0]} ${traits.aims[0]}, and ${traits.sides[1]} ${traits.aims[1]}.`;
  byId("key", HTMLElement).textContent = [
    "For the side to move: + wins, = draws, − loses, ? is not proven.",
    exact.checked && traits.scores ? "A larger number is a quicker end." : "",
    traits.aims[0] ? aims : "",
  ].join(" ");
  byId("tabs", HTMLElement).replaceChildren(
    ...Object.keys(PANELS).map((name) => {
      const choose = () =>
        enqueue(() => {
          tab = name;
          return show(diagram.game, diagram.moves, "replace");
        });
      return html(
        "button",
        { role: "tab", "aria-selected": `${name === tab}`, click: choose },
        name,
      );
    }),
  );
}

/** Asks about the position on the board, and drops what was asked about the last one. */
function refresh() {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  const { game, moves } = diagram;
  const parameters = { game, moves, exact: exact.checked };
  /** @param {Verdict} answer */
  const take = (answer) => {
    verdict = answer;
    draw();
    return answer;
  };
  // What is stored shows at once, and the search follows.
  const judged = call("position", { ...parameters, seconds: 0 }, signal).then((stored) => {
    if (stored.winner !== "unknown") take(stored);
    const settled = stored.complete && !stored.partial_line;
    return settled ? take(stored) : call("position", parameters, signal).then(take);
  });
  judged.catch(complain);
  marks = undefined;
  drawControls();
  draw();
  /** @type {Explorer} */
  const explorer = {
    diagram,
    signal,
    exact: exact.checked,
    verdict: judged,
    go: (to, other = game) => enqueue(() => show(other, to)),
    overlay: (shown) => {
      marks = shown;
      draw();
    },
    refresh,
  };
  /** @param {import("./dom.js").Child[]} parts */
  const fill = (parts) => {
    if (signal.aborted) return;
    panel.replaceChildren(html("div", {}, ...parts));
    panel.setAttribute("aria-busy", "false");
  };
  panel.setAttribute("aria-busy", "true");
  const hidden = tab === "Moves" && !values.checked;
  const parts = hidden ? Promise.resolve([note("Values are hidden.")]) : PANELS[tab](explorer);
  parts.then(fill, (error) => fill([note(error.message)]));
}

/**
 * @param {string} game
 * @param {string} moves
 * @param {"push" | "replace"} entry What becomes of the browser's history.
 */
async function show(game, moves, entry = "push") {
  diagram = await call("diagram", { game, moves });
  alert.hidden = true;
  verdict = undefined;
  picked = [];
  const { length } = diagram.moves;
  const begins =
    diagram.moves === diagram.start || ahead.history.some((step) => step.length === length);
  if (ahead.game !== diagram.game || !ahead.moves.startsWith(diagram.moves) || !begins)
    ahead = diagram;
  const query = new URLSearchParams({ game: diagram.game, moves: diagram.moves });
  if (tab !== "Moves") query.set("tab", tab);
  const url = `?${query}`.replaceAll("%3A", ":");
  if (entry === "push" && url !== location.search) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
  refresh();
}

async function playBest() {
  if (diagram.finished) return;
  const { game, moves } = diagram;
  const { move } = await call("move", { game, moves });
  await show(game, joined(moves, move));
}

async function answer() {
  while (!diagram.finished && diagram.to_move === solver.value) await playBest();
}

/** @param {string} move */
async function play(move) {
  await show(diagram.game, joined(diagram.moves, move));
  await answer();
}

/** @param {number} place */
async function pick(place) {
  const made = click(diagram, picked, place);
  if (typeof made === "string") return play(made);
  picked = made;
  draw();
}

/**
 * Goes along the line. It passes over the solver's turns, which would be played again at once.
 * @param {number} steps
 */
async function walk(steps) {
  const { history: line, moves, game } = ahead;
  let at = line.filter(({ length }) => length <= diagram.moves.length).length + steps;
  while (at > 0 && line[at]?.side === solver.value) at += Math.sign(steps);
  at = Math.max(0, Math.min(at, line.length));
  await show(game, at === 0 ? diagram.start : moves.slice(0, line[at - 1].length), "replace");
  await answer();
}

function showAddress() {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("tab") ?? "";
  tab = Object.keys(PANELS).includes(wanted) ? wanted : "Moves";
  return show(query.get("game") ?? games.options[0].value, query.get("moves") ?? "", "replace");
}

/** @type {Record<string, () => Promise<void>>} */
const ACTIONS = {
  start: () => walk(-Infinity),
  undo: () => walk(-1),
  redo: () => walk(1),
  best: () => playBest().then(answer),
};

/** @param {KeyboardEvent} event */
function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = key.toLowerCase();
  if (altKey) return undefined;
  if (ctrlKey || metaKey)
    return { z: shiftKey ? ACTIONS.redo : ACTIONS.undo, y: ACTIONS.redo }[letter];
  const { start, undo, redo, best } = ACTIONS;
  return { home: start, arrowleft: undo, arrowright: redo, end: () => walk(Infinity), b: best }[
    letter
  ];
}

for (const [id, action] of Object.entries(ACTIONS))
  byId(id, HTMLButtonElement).addEventListener("click", () => enqueue(action));
document.addEventListener("keydown", (event) => {
  const typing =
    event.target instanceof Element && event.target.matches("#moves, textarea, select");
  const action = typing ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  enqueue(action);
});
byId("go", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const moves = typed.value;
  enqueue(() => show(diagram.game, moves).then(answer));
});
games.addEventListener("change", () => {
  const game = games.value || prompt("A game's name, such as connect4:8x5 or hex:6");
  games.value = diagram.game;
  if (game) enqueue(() => show(game, "").then(answer));
});
solver.addEventListener("change", () => enqueue(answer));
for (const box of [values, exact]) box.addEventListener("change", () => enqueue(refresh));
window.addEventListener("popstate", () => enqueue(showAddress));
onRecord((bytes) =>
  enqueue(async () => {
    const { game, moves } = await loadRecord(bytes, diagram.game);
    tab = "Record";
    await show(game, moves);
  }),
);

enqueue(async () => {
  /** @type {{games: {game: string, title: string}[]}} */
  const offer = await call("games", {});
  games.replaceChildren(...offer.games.map(({ game, title }) => new Option(title, game)));
  games.add(new Option("Another size…", ""));
  await showAddress().catch(async (error) => {
    await show(games.options[0].value, "", "replace");
    complain(error);
  });
});
