// The panel of a pasted or dropped record.
import { call } from "./api.js";
import { html, note, table } from "./dom.js";
import { link, outcome, sideName, unfinished } from "./words.js";

/**
 * @typedef {object} Loaded
 * @property {Blob | string} bytes
 * @property {string} game The one that was shown, for a list of moves.
 * @property {GameRecord[]} records
 * @property {number} index
 * @property {{diagram: Diagram, annotation: Annotation}} [study]
 */

/** @type {Loaded | undefined} */
let loaded;
/** @type {(bytes: Blob | string) => void} */
let open = () => {};

/**
 * Reads a record, and returns its first good game.
 * @param {Blob | string} bytes A file goes as it is, since the server knows the encodings.
 * @param {string} game
 */
export async function loadRecord(bytes, game) {
  /** @type {{records: GameRecord[]}} */
  const { records } = await call("record", { game }, undefined, bytes);
  const index = records.findIndex(({ error }) => !error);
  if (index < 0) throw new Error(`line ${records[0].line}: ${records[0].error}`);
  loaded = { bytes, game, records, index };
  return records[index];
}

/**
 * Hands on whatever is pasted or dropped anywhere on the page, or given to the panel.
 * @param {(bytes: Blob | string) => void} take
 */
export function onRecord(take) {
  open = take;
  /** @param {DataTransfer | null} data */
  const from = (data) => data?.files[0] ?? data?.getData("text/plain") ?? "";
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    take(from(event.dataTransfer));
  });
  document.addEventListener("paste", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    if (!typing) take(from(event.clipboardData));
  });
}

function form() {
  const hint = "Paste a record, a link or a list of moves, or drop a file on the page";
  const text = html("textarea", { "aria-label": "Record", placeholder: hint, rows: 3 });
  const file = html("input", { type: "file", "aria-label": "File of a record" });
  file.addEventListener("change", () => open(file.files?.[0] ?? ""));
  const button = html("button", { click: () => open(text.value) }, "Annotate");
  return html("div", {}, text, html("div", { class: "row" }, button, file));
}

/**
 * @param {Explorer} explorer
 * @param {Loaded} file
 */
function chooser(explorer, file) {
  const options = file.records.map(({ line, error, game }, at) =>
    html(
      "option",
      { selected: at === file.index, disabled: !!error },
      `Line ${line}: ${error ?? game}`,
    ),
  );
  const select = html("select", { "aria-label": "Game of the record" }, ...options);
  select.addEventListener("change", () => {
    Object.assign(file, { index: select.selectedIndex, study: undefined });
    explorer.go(file.records[file.index].moves, file.records[file.index].game);
  });
  return select;
}

/** @param {Explorer} explorer */
export async function recordPanel(explorer) {
  const file = loaded;
  if (!file) return [form()];
  const { game, moves } = file.records[file.index];
  const parameters = { game: file.game, number: file.index + 1 };
  file.study ??= {
    diagram: await call("diagram", { game, moves }, explorer.signal),
    annotation: await call("annotate", parameters, explorer.signal, file.bytes),
  };
  const { diagram, annotation } = file.study;
  const rows = annotation.moves.map((each, ply) => [
    `${ply + 1}`,
    link(
      explorer,
      each.move + each.mark,
      diagram.moves.slice(0, diagram.history[ply].length),
      diagram.game,
    ),
    outcome(diagram, each.winner_after),
    [each.better.length > 0 && `Better: ${each.better.join(", ")}.`, each.comment]
      .filter(Boolean)
      .join(" "),
  ]);
  const first = annotation.first_player ?? sideName(diagram, "first");
  const second = annotation.second_player ?? sideName(diagram, "second");
  const again = () => {
    file.study = undefined;
    explorer.refresh();
  };
  return [
    form(),
    file.records.length > 1 && chooser(explorer, file),
    html("h2", {}, `${first} against ${second}`, annotation.result && `: ${annotation.result}`),
    annotation.comment && html("p", {}, annotation.comment),
    annotation.unjudged > 0 &&
      note(`${annotation.unjudged} of ${rows.length} moves could not be judged.`),
    !annotation.complete && unfinished(again),
    table(["Ply", "Move", "Then", "Note"], rows),
    note("? changes the result, and ! is the only move that keeps it."),
  ];
}
