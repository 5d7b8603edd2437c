// The panel of a record that is pasted or dropped on the page, and the review of any game.
import { button, choice, html, note, row, table } from "../dom.js";
import { go } from "../navigation.js";
import { searchBar } from "../progress.js";
import { fetched, searched } from "../requests.js";
import { leadsTo, state, update } from "../state.js";
import { counted, link, linksAlong, outcome, placeAfter, sideName } from "../words.js";

let uploads = 0;

/** @param {Blob | string} bytes A file goes as it is, since the server knows the encodings. */
export function openRecord(bytes) {
  if (bytes && state.diagram)
    update(state, { upload: { id: ++uploads, bytes, game: state.diagram.game } });
}

/** Shows the first good game of the latest upload, once the server has read it. */
export function takeUpload() {
  const { upload } = state;
  if (!upload) return;
  /** @type {Asked<{records: GameRecord[]}>} */
  const { answer, failure } = fetched("record", { game: upload.game }, upload);
  if (failure) update(state, { upload: undefined, notice: failure.message });
  if (!answer) return;
  const { records } = answer;
  const index = records.findIndex(({ error }) => !error);
  update(state, { upload: undefined });
  if (index < 0) return update(state, { notice: `line ${records[0].line}: ${records[0].error}` });
  update(state, { record: { upload, records, index }, tab: "Record" });
  go(records[index]);
}

/**
 * Opens a game that was played on the board as a record.
 * @param {Place} played
 * @param {Place} shown
 */
export function reviewInRecordTab({ game, moves }, shown) {
  update(state, { record: { records: [{ line: 1, game, moves }], index: 0 }, tab: "Record" });
  go(shown, "replace");
}

/**
 * @param {Diagram} end
 * @param {LoadedRecord} [record]
 */
export function annotationOf({ game, moves, out_of_reach }, record) {
  const upload = record?.upload;
  /** @type {Query} */
  const parameters = upload ? { game: upload.game, number: record.index + 1 } : { game, moves };
  /** @type {Search<Annotation>} */
  const search = { done: ({ complete }) => complete, upload, patience: out_of_reach ? 8 : 30 };
  return searched("annotate", parameters, search);
}

/**
 * @param {Annotation | undefined} annotation
 * @returns {Share | undefined}
 */
export const judgedMoves = (annotation) =>
  annotation && {
    done: annotation.moves.length - annotation.unjudged,
    total: annotation.moves.length,
    things: "moves judged",
  };

/**
 * @param {Diagram} end
 * @param {Annotation} annotation
 */
export function mistakesText(end, { moves, winner, lost_by, unjudged, swap_rule, imported }) {
  /** @param {Side} side */
  const by = (side) => moves.filter((each) => each.side === side && each.mark === "?").length;
  const loser = sideName(end, winner === "first" ? "second" : "first");
  const latest = lost_by && moves[lost_by - 1].winner_before === "unknown";
  return [
    lost_by &&
      `${loser} lost the game ${latest ? "by" : "at"} ply ${lost_by}${latest ? " at the latest" : ""}.`,
    `${sideName(end, "first")} made ${counted(by("first"), "mistake")},`,
    `and ${sideName(end, "second")} ${by("second")}${unjudged > 0 ? ", as far as is known" : ""}.`,
    unjudged > 0 && `${unjudged} of ${counted(moves.length, "move")} could not be judged.`,
    swap_rule && "The opening is judged under the swap rule.",
    imported && "This rests on imported facts.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Annotation["moves"][number]} remark */
export function betterText({ better, partial }) {
  const named = better.slice(0, 10);
  const more = partial || named.length < better.length ? ", and perhaps others" : "";
  return better.length > 0 ? `Better: ${named.join(", ")}${more}.` : "";
}

/** @param {Diagram} diagram */
function form(diagram) {
  const hint = "Paste a record, a link or a list of moves, or drop a file on the page";
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement)
      openRecord(`${new FormData(event.target).get("text")}`);
  };
  /** @param {Event} event */
  const change = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    openRecord(target.files?.[0] ?? "");
    // So that the same file can be chosen again.
    target.value = "";
  };
  const played = state.ahead ?? diagram;
  const open = state.record?.records[state.record.index];
  const isOpen = open?.game === played.game && open.moves === played.moves;
  return html(
    "form",
    { submit },
    html("textarea", { name: "text", "aria-label": "Record", placeholder: hint, rows: 2 }),
    row(
      html("button", {}, "Annotate"),
      html("label", { class: "file" }, "Open a file", html("input", { type: "file", change })),
      played.history.length > 0 &&
        !isOpen &&
        button("Review this game", () => reviewInRecordTab(played, diagram)),
    ),
  );
}

/** @param {LoadedRecord} record */
function chooser(record) {
  /** @type {[number, string][]} */
  const options = record.records.map(({ line, error, game, first_player, second_player }, at) => [
    at,
    `Line ${line}: ${error ?? (first_player ? `${first_player} – ${second_player}` : game)}`,
  ]);
  return choice("record", "Game", options, record.index, (index) => {
    const { error } = record.records[index];
    if (error) return update(state, { notice: error });
    update(record, { index });
    go(record.records[index]);
  });
}

/**
 * @param {string} name
 * @param {Place} from
 * @param {string[]} line
 */
function variation(name, from, line = []) {
  const links = html("div", { class: "line" }, ...linksAlong(from, line));
  return line.length > 0 && html("details", {}, html("summary", {}, name), links);
}

/**
 * @param {Diagram} end
 * @param {Annotation} annotation
 */
function annotated(end, annotation) {
  const rows = annotation.moves.map((each, ply) => [
    `${ply + 1}`,
    link(each.move + each.mark, placeAfter(end, ply)),
    outcome(end, each.winner_after),
    html(
      "div",
      {},
      [betterText(each), each.unfinished && "Not judged.", each.comment].filter(Boolean).join(" "),
      variation("Better line", placeAfter(end, ply - 1), each.better_line),
      variation("Refutation", placeAfter(end, ply), each.refutation),
    ),
  ]);
  const first = annotation.first_player ?? sideName(end, "first");
  const second = annotation.second_player ?? sideName(end, "second");
  return html(
    "div",
    { id: "annotation" },
    html("h2", {}, `${first} against ${second}`, annotation.result && `: ${annotation.result}`),
    annotation.comment && html("p", {}, annotation.comment),
    html("p", {}, mistakesText(end, annotation)),
    table(["Ply", "Move", "Then", "Note"], rows),
    note("? changes the result, and ! is the only move that keeps it."),
  );
}

/** @type {Panel} */
export function recordPanel(diagram) {
  const { record } = state;
  if (state.upload) return [form(diagram), note("Reading the record…")];
  if (!record) return [form(diagram)];
  const { game, moves } = record.records[record.index];
  /** @type {Diagram | undefined} */
  const end = fetched("diagram", { game, moves }).answer;
  const request = end && game === diagram.game ? annotationOf(end, record) : undefined;
  const back = button("Back to the record", () => go({ game, moves }));
  const left = end && !state.wanted && !leadsTo(diagram, end);
  return [
    form(diagram),
    record.records.length > 1 && chooser(record),
    left && note("The board has left this record. ", back),
    request && searchBar(request, judgedMoves(request.answer)),
    end && request?.answer && annotated(end, request.answer),
  ];
}
