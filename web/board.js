// Draws any game's board from its plan. Cells that touch are one unit apart.
import { neighbour } from "./clicks.js";
import { svg } from "./dom.js";
import { changed, state } from "./state.js";
import { sideName } from "./words.js";

/**
 * @typedef {object} View
 * @property {string} name For a screen reader.
 * @property {string} [id]
 * @property {Marks} [marks] In place of the position's own.
 * @property {Map<number, Sign>} [signs]
 * @property {boolean} [cells] Whether columns are lettered and rows numbered, to name each cell.
 * @property {boolean} [zoom] Whether to leave out what is far from all stones, where `zooms`.
 * @property {Set<number>} [playable]
 * @property {number[]} [picked] The places of a move that is half made.
 * @property {(place: number) => void} [pick]
 */

/** @param {Plan} plan */
export const zooms = ({ grid, spots }) => grid === "points" && spots.length > 13 * 13;

/**
 * The places within three lines of a box around the numbered stones, or else around all the stones
 * and signs.
 * @param {Plan} plan
 * @param {Marks} marks
 * @param {View} view
 */
function zoomed({ spots }, { stones, labels }, { signs }) {
  let inside = spots.filter((_, place) => labels[place]);
  if (inside.length === 0) inside = spots.filter((_, at) => stones[at] !== "." || signs?.has(at));
  if (inside.length === 0) inside = [spots[spots.length >> 1]];
  /** @type {(spot: Spot, axis: "x" | "y") => boolean} */
  const near = (spot, axis) =>
    inside.some((each) => each[axis] - 3 <= spot[axis]) &&
    inside.some((each) => each[axis] + 3 >= spot[axis]);
  return [...spots.keys()].filter((at) => near(spots[at], "x") && near(spots[at], "y"));
}

/**
 * @param {Plan} plan
 * @param {Spot[]} shown The first is in a corner, with the lowest letter and number.
 * @param {boolean} cells
 */
function captionsOf(plan, shown, cells) {
  if (plan.grid === "graph") return plan.captions;
  const slanted = plan.grid === "hexagons";
  return shown.flatMap(({ x, y, name }) => {
    const [letter, row] = [name[0], name.slice(1)];
    const [firstLetter, firstRow] = [letter === shown[0].name[0], row === shown[0].name.slice(1)];
    if (plan.grid === "columns" && !cells)
      return firstRow ? [{ x, y: y + 0.85, name: `${x + 1}` }] : [];
    const above = { x: x - 0.5, y: y - 0.95, name: letter };
    return [
      ...(firstRow ? [slanted ? above : { x, y: y + 0.85, name: letter }] : []),
      ...(firstLetter ? [{ x: x - (slanted ? 1 : 0.85), y, name: row }] : []),
    ];
  });
}

/**
 * @param {Plan} plan
 * @param {Spot} spot
 * @param {string} style
 */
function cell(plan, { x, y }, style) {
  if (plan.cell === "disc") return svg("circle", { class: style, cx: x, cy: y, r: 0.38 });
  if (plan.cell === "square")
    return svg("rect", { class: style, x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return `${x + Math.sin(angle) / Math.sqrt(3)},${y + Math.cos(angle) / Math.sqrt(3)}`;
  });
  return svg("polygon", { class: style, points: corners.join(" ") });
}

/** @type {(spot: Spot, r: number, style: string) => SVGElement} */
const disc = ({ x, y }, r, style) => svg("circle", { class: style, cx: x, cy: y, r });

/** @type {(spot: {x: number, y: number}, text: string, style: string) => SVGElement} */
const label = ({ x, y }, text, style) => svg("text", { class: style, x, y, dy: "0.35em" }, text);

/** @type {(from: Spot, to: Spot, style: string) => SVGElement} */
const line = (from, to, style) =>
  svg("line", { class: style, x1: from.x, y1: from.y, x2: to.x, y2: to.y });

/** @type {(from: Spot, to: Spot, share: number) => Spot} */
const part = (from, to, share) => ({
  x: from.x + share * (to.x - from.x),
  y: from.y + share * (to.y - from.y),
  name: "",
});

/**
 * All that does not change in a game.
 * @param {Plan} plan
 * @param {Spot[]} shown
 */
function ground(plan, shown) {
  const { spots } = plan;
  const fixtures = plan.fixtures.flat();
  // Through stones that stand from the start, a region reaches cells that are far from its edge.
  const regions = fixtures.length > 0 ? [] : plan.regions;
  /** @type {(side: string, style: string) => SVGElement[]} */
  const rims = (side, style) =>
    regions
      .filter((region) => region.side === side)
      .flatMap((region) => region.places.map((place) => cell(plan, spots[place], `rim ${style}`)));
  const parts = [
    ...plan.links.map(([from, to]) => line(spots[from], spots[to], "link")),
    ...["both", "second", "first"].flatMap((side) => [...rims(side, "edge"), ...rims(side, side)]),
    ...[...shown, ...fixtures].map((spot) =>
      cell(plan, spot, (spot.x + spot.y) % 2 ? "cell odd" : "cell"),
    ),
    ...plan.fixtures.flatMap((stones, side) =>
      stones.map((spot) => disc(spot, 0.38, `stone ${"xo"[side]}`)),
    ),
  ];
  const [first, last] = [shown[0], shown[shown.length - 1]];
  /** @type {(end: Spot, dx: number, dy: number) => Spot} A line runs on where a zoom cuts it. */
  const reach = (end, dx, dy) =>
    spots.some(({ x, y }) => x === end.x + dx && y === end.y + dy)
      ? { ...end, x: end.x + dx / 2, y: end.y + dy / 2 }
      : end;
  for (const spot of shown) {
    if (plan.grid === "columns") parts.push(disc(spot, 0.42, "hole"));
    if (plan.grid === "graph" && plan.captions.length === 0)
      parts.push(label({ x: spot.x, y: spot.y - 0.56 }, spot.name, "caption small"));
    if (plan.grid !== "points") continue;
    if (spot.x === first.x)
      parts.push(line(reach(spot, -1, 0), reach({ ...spot, x: last.x }, 1, 0), "link"));
    if (spot.y === first.y)
      parts.push(line(reach(spot, 0, 1), reach({ ...spot, y: last.y }, 0, -1), "link"));
  }
  return svg("g", { "aria-hidden": true }, ...parts);
}

/**
 * @param {Diagram} diagram
 * @param {View} view
 * @param {number} place
 * @param {boolean} tabStop
 */
function content(diagram, view, place, tabStop) {
  const { plan } = diagram;
  const marks = view.marks ?? diagram;
  const spot = plan.spots[place];
  const stone = marks.stones[place] === "." ? "" : marks.stones[place];
  const sign = view.signs?.get(place);
  const radius = plan.grid === "columns" ? 0.42 : plan.cell === "disc" ? 0.32 : 0.38;
  const playable = view.playable?.has(place) ?? false;
  const won = !view.marks && diagram.winning_line?.includes(place);
  const last = stone && !view.marks && diagram.last.includes(place);
  const text = marks.labels[place];
  const owner = stone && sideName(diagram, stone === "x" ? "first" : "second");
  const words = [spot.name, owner, text, won && "in the winning line", sign?.words];
  const length = sign && ["", "", "long", "longer"][Math.min(3, sign.sign.length)];
  return svg(
    "g",
    {
      "data-place": spot.name,
      class: playable ? "place playable" : "place",
      role: playable ? "button" : "img",
      "aria-label": words.filter(Boolean).join(", "),
      tabindex: view.pick !== undefined && (tabStop ? 0 : -1),
      click: () => view.pick?.(place),
    },
    cell(plan, spot, "target"),
    marks.marked.includes(place) && disc(spot, 0.47, "marked"),
    stone && disc(spot, radius, `stone ${stone}`),
    stone === "o" && plan.grid === "columns" && !text && disc(spot, 0.3, "groove"),
    won && svg("path", { class: `won ${stone}`, d: `M${spot.x} ${spot.y}${STAR}` }),
    last && !won && disc(spot, 0.1, `last ${stone}`),
    view.picked?.includes(place) && disc(spot, 0.44, "picked"),
    text && label(spot, text, `label ${stone}`),
    sign && disc(spot, sign.kind === "guess" ? 0.4 : stone ? 0.24 : 0.3, `value ${sign.kind}`),
    sign && label(spot, sign.sign, `sign ${sign.kind} ${length}`),
  );
}

const STAR = "m0-.26.076.17.184.02-.138.124.039.181-.161-.093-.161.093.039-.181-.138-.124.184-.02z";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A board is one stop for the Tab key. Arrows then go from place to place, and Enter plays.
 * @param {Event} event
 * @param {Plan} plan
 * @param {number[]} stops
 * @param {View} view
 */
function onKey(event, { spots }, stops, view) {
  const { target, currentTarget: board } = event;
  if (!(event instanceof KeyboardEvent && target instanceof Element && board instanceof Element))
    return;
  const from = spots.findIndex(({ name }) => name === target.getAttribute("data-place"));
  const direction = ARROWS[event.key];
  if (event.altKey || !(direction || [" ", "Enter"].includes(event.key))) return;
  event.preventDefault();
  if (!direction) return view.pick?.(from);
  state.cursor = neighbour(spots, stops, from, direction);
  const next = board.querySelector(`[data-place="${CSS.escape(spots[state.cursor].name)}"]`);
  if (next instanceof SVGElement) next.focus();
  changed();
}

/**
 * @param {Diagram} diagram
 * @param {View} view
 */
export function board(diagram, view) {
  const { plan } = diagram;
  const marks = view.marks ?? diagram;
  const places = view.zoom && zooms(plan) ? zoomed(plan, marks, view) : [...plan.spots.keys()];
  const shown = places.map((place) => plan.spots[place]);
  const captions = captionsOf(plan, shown, view.cells ?? false);
  const all = [...shown, ...captions, ...plan.fixtures.flat()];
  const [xs, ys] = [all.map((spot) => spot.x), all.map((spot) => spot.y)];
  const margin = plan.cell === "square" ? 0.55 : 0.8;
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [width, height] = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
  const ties = marks.ties
    .map((tie) => tie.map((place) => plan.spots[place]))
    .filter(([a, b]) => Math.hypot(a.x - b.x, a.y - b.y) < 1.5)
    .map(([a, b]) => line(part(a, b, 0.28), part(a, b, 0.72), "tie"));
  const stops = places.filter((place) => plan.grid !== "columns" || plan.spots[place].y === 0);
  const tabStop = stops.find((place) => place === state.cursor) ?? stops[stops.length >> 1];
  return svg(
    "svg",
    {
      id: view.id ?? false,
      class: `board ${plan.grid}${width > 12 ? " large" : ""}`,
      viewBox: `${left} ${top} ${width} ${height}`,
      role: view.pick ? "group" : "img",
      "aria-label": view.name,
      keydown: (event) => onKey(event, plan, stops, view),
      // A click leaves the focus off the board, so that the arrows still undo and redo.
      mousedown: (event) => {
        event.preventDefault();
        const focused = document.activeElement;
        if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
      },
    },
    ground(plan, shown),
    svg("g", { "aria-hidden": true }, ...captions.map((each) => label(each, each.name, "caption"))),
    svg("g", {}, ...ties),
    svg("g", {}, ...places.map((place) => content(diagram, view, place, place === tabStop))),
  );
}
