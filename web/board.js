// Draws any game's board from its plan. Cells that touch are one unit apart.
import { svg } from "./dom.js";

/**
 * @typedef {object} View
 * @property {Marks} [marks] In place of the position's own.
 * @property {Map<number, {kind: string, sign: string}>} [values]
 * @property {Set<number>} [playable]
 * @property {number[]} [picked] The places of a move that is half made.
 * @property {(place: number) => void} [pick]
 */

/** @param {Plan} plan */
function captionsOf(plan) {
  if (plan.grid === "graph") return plan.captions;
  const slanted = plan.grid === "hexagons";
  return plan.spots.flatMap(({ x, y, name }) => {
    const [letter, row] = [name[0], name.slice(1)];
    if (plan.grid === "columns") return row === "1" ? [{ x, y: y + 0.85, name: `${x + 1}` }] : [];
    const above = { x: x - 0.5, y: y - 0.95, name: letter };
    return [
      ...(row === "1" ? [slanted ? above : { x, y: y + 0.85, name: letter }] : []),
      ...(letter === "a" ? [{ x: x - (slanted ? 1 : 0.85), y, name: row }] : []),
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
 */
function ground(plan) {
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
    ...[...spots, ...fixtures].map((spot) =>
      cell(plan, spot, (spot.x + spot.y) % 2 ? "cell odd" : "cell"),
    ),
    ...plan.fixtures.flatMap((stones, side) =>
      stones.map((spot) => disc(spot, 0.38, `stone ${"xo"[side]}`)),
    ),
  ];
  const [first, last] = [spots[0], spots[spots.length - 1]];
  for (const spot of spots) {
    if (plan.grid === "columns") parts.push(disc(spot, 0.42, "hole"));
    if (plan.grid === "graph" && plan.captions.length === 0)
      parts.push(label({ x: spot.x, y: spot.y - 0.56 }, spot.name, "caption small"));
    if (plan.grid !== "points") continue;
    if (spot.x === first.x) parts.push(line(spot, { ...spot, x: last.x }, "link"));
    if (spot.y === first.y) parts.push(line(spot, { ...spot, y: last.y }, "link"));
  }
  return parts;
}

/**
 * @param {Diagram} diagram
 * @param {View} view
 * @param {number} place
 */
function content(diagram, view, place) {
  const { plan } = diagram;
  const marks = view.marks ?? diagram;
  const spot = plan.spots[place];
  const stone = marks.stones[place] === "." ? "" : marks.stones[place];
  const value = view.values?.get(place);
  const radius = plan.grid === "columns" ? 0.42 : plan.cell === "disc" ? 0.32 : 0.38;
  const playable = view.playable?.has(place) ?? false;
  const owner = { x: "first player", o: "second player" }[stone];
  const group = svg(
    "g",
    {
      "data-place": spot.name,
      class: playable ? "place playable" : "place",
      role: playable ? "button" : "img",
      "aria-label": [spot.name, owner, value?.kind].filter(Boolean).join(", "),
      tabindex: playable && (plan.grid !== "columns" || spot.y === 0) && 0,
      click: () => view.pick?.(place),
      keydown: (event) => {
        if (event instanceof KeyboardEvent && event.key === "Enter") view.pick?.(place);
      },
    },
    cell(plan, spot, "target"),
    marks.marked.includes(place) && disc(spot, 0.47, "marked"),
    stone !== "" && disc(spot, radius, `stone ${stone}`),
    stone !== "" && !view.marks && diagram.last.includes(place) && disc(spot, 0.1, `last ${stone}`),
    view.picked?.includes(place) && disc(spot, 0.44, "picked"),
    marks.labels[place] && label(spot, marks.labels[place], `label ${stone}`),
  );
  if (value) {
    const size = stone ? 0.24 : 0.32;
    group.append(disc(spot, size, `value ${value.kind}`));
    group.append(
      label(spot, value.sign, `sign ${value.kind}${value.sign.length > 1 ? " long" : ""}`),
    );
  }
  return group;
}

/**
 * @param {SVGSVGElement} board
 * @param {Diagram} diagram
 * @param {View} view
 */
export function drawBoard(board, diagram, view) {
  const { plan } = diagram;
  const captions = captionsOf(plan);
  const all = [...plan.spots, ...captions, ...plan.fixtures.flat()];
  const [xs, ys] = [all.map((spot) => spot.x), all.map((spot) => spot.y)];
  const margin = plan.cell === "square" ? 0.7 : 0.8;
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [width, height] = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
  const ties = (view.marks ?? diagram).ties.map((tie) => tie.map((place) => plan.spots[place]));
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  board.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  board.setAttribute("class", `board ${plan.grid}`);
  board.replaceChildren(
    ...ground(plan),
    ...captions.map((spot) => label(spot, spot.name, "caption")),
    ...ties
      .filter(([a, b]) => Math.hypot(a.x - b.x, a.y - b.y) < 1.5)
      .map(([a, b]) => line(part(a, b, 0.28), part(a, b, 0.72), "tie")),
    ...plan.spots.map((_, place) => content(diagram, view, place)),
  );
  // Someone who plays by keyboard keeps their place.
  if (!focused?.matches(".playable")) return;
  const again = board.querySelector(`[data-place="${focused.getAttribute("data-place")}"]`);
  if (again instanceof SVGElement) again.focus();
}
