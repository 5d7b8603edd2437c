// Turns places into moves, and the results of moves into marks on places.
import { signOf } from "./words.js";

/**
 * Every way to make a move by clicking, symmetric images included.
 * @param {Diagram} diagram
 */
function ways(diagram) {
  const all = (diagram.legal ?? []).flatMap(({ move, places }) =>
    places.map((each, image) => ({ move, places: each, image })),
  );
  return all.filter((way) => way.places.length > 0);
}

/**
 * The ways that begin with the picked places, each with the places that may come next.
 * @param {Diagram} diagram
 * @param {number[]} picked
 */
function continuations(diagram, picked) {
  return ways(diagram).flatMap((way) => {
    if (diagram.traits.moves_pieces) {
      const fits = picked.length === 0 || picked[0] === way.places[0];
      return fits ? [{ ...way, next: [way.places[picked.length]] }] : [];
    }
    const next = way.places.filter((place) => !picked.includes(place));
    return next.length + picked.length === way.places.length ? [{ ...way, next }] : [];
  });
}

/**
 * Moves with no place on the board, such as a pass.
 * @param {Diagram} diagram
 */
export function placeless(diagram) {
  return (diagram.legal ?? []).filter(({ places }) => places.flat().length === 0);
}

/**
 * @param {Diagram} diagram
 * @param {number[]} picked
 */
export function playable(diagram, picked) {
  const { spots, grid } = diagram.plan;
  const everywhere = spots.map((_, place) => place);
  // The server lists no moves where they are very many.
  if (!diagram.legal) return new Set(everywhere.filter((place) => diagram.stones[place] === "."));
  const next = [[], picked].flatMap((some) => continuations(diagram, some).flatMap((w) => w.next));
  if (grid !== "columns") return new Set(next);
  return new Set(everywhere.filter((place) => next.some((at) => spots[at].x === spots[place].x)));
}

/**
 * The move that a click makes, or else the places that are picked after it.
 * @param {Diagram} diagram
 * @param {number[]} picked
 * @param {number} place
 * @returns {string | number[]}
 */
export function click(diagram, picked, place) {
  const { spots, grid } = diagram.plan;
  if (picked.includes(place) || !playable(diagram, picked).has(place)) return [];
  if (grid === "columns")
    return ways(diagram).find((way) => spots[way.places[0]].x === spots[place].x)?.move ?? [];
  // A turn of several stones can be played stone by stone.
  if (!diagram.traits.moves_pieces) return spots[place].name;
  const way = continuations(diagram, picked).find(({ next }) => next[0] === place);
  return way && picked.length > 0 ? way.move : [place];
}

/**
 * For each place that can be clicked next: the best result that it leads to.
 * @param {Diagram} diagram
 * @param {Verdict} verdict
 * @param {number[]} picked
 * @param {boolean} exact
 */
export function valuesOf(diagram, verdict, picked, exact) {
  const { results } = verdict;
  if (!results) {
    // Of very many moves only the best is told, by the names of its places.
    const names = verdict.winner === diagram.to_move ? (verdict.best ?? "").split(" ") : [];
    const places = names.map((name) => diagram.plan.spots.findIndex((spot) => spot.name === name));
    return new Map(places.map((at) => [at, signOf(verdict, diagram.to_move, exact)]));
  }
  const byMove = new Map(results.map((result) => [result.move, result]));
  /** @type {Map<number, MoveResult>} */
  const best = new Map();
  for (const { move, next } of continuations(diagram, picked)) {
    const result = byMove.get(move);
    for (const place of next) {
      const old = best.get(place);
      if (result && (!old || worth(result, diagram.to_move) > worth(old, diagram.to_move)))
        best.set(place, result);
    }
  }
  return new Map([...best].map(([at, result]) => [at, signOf(result, diagram.to_move, exact)]));
}

/**
 * Higher is better for the mover. What is unknown may be a win, so it ranks above a draw.
 * @param {Result} result
 * @param {Side} mover
 */
export function worth(result, mover) {
  const rank = { [mover]: 3, unknown: 2, draw: 1 }[result.winner] ?? 0;
  return 1000 * rank + (result.score ?? 0);
}
