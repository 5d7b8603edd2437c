// Turns places into moves, and the results of moves into marks on places.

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
 */
export function resultsByPlace(diagram, verdict, picked) {
  /** @type {Map<number, Result>} */
  const best = new Map();
  if (!verdict.results) {
    // Of very many moves only the best is told, by the names of its places.
    const move = verdict.winner === diagram.to_move ? verdict.best : verdict.forecast?.move;
    for (const [place, { name }] of diagram.plan.spots.entries())
      if (move?.split(" ").includes(name)) best.set(place, verdict);
    return best;
  }
  const byUser = new Map(verdict.results.map((result) => [result.move, result]));
  for (const { move, next } of continuations(diagram, picked)) {
    const result = byUser.get(move);
    for (const place of next) {
      const old = best.get(place);
      if (result && (!old || worth(result, diagram.to_move) > worth(old, diagram.to_move)))
        best.set(place, result);
    }
  }
  return best;
}

/**
 * Higher is better for the mover. What is unknown may be a win, so it ranks above a draw, unless it
 * is proven to be none.
 * @param {Result} result
 * @param {Side} mover
 */
export function worth({ winner, score, hi = 1, forecast }, mover) {
  const rank = { [mover]: 4, unknown: hi > 0 ? 3 : 1, draw: 2 }[winner] ?? 0;
  return 1000 * rank + (score ?? (forecast ? forecast[mover] + forecast.draw / 2 : 0));
}

/**
 * The nearest place in a direction, or else the same place.
 * @param {Spot[]} spots
 * @param {number[]} places Those to choose from.
 * @param {number} from
 * @param {number[]} direction
 */
export function neighbour(spots, places, from, [dx, dy]) {
  let [best, least] = [from, Infinity];
  for (const place of places) {
    const [x, y] = [spots[place].x - spots[from].x, spots[place].y - spots[from].y];
    const [along, aside] = [x * dx + y * dy, Math.abs(x * dy - y * dx)];
    if (along > 0.1 && along + 2 * aside < least) [best, least] = [place, along + 2 * aside];
  }
  return best;
}
