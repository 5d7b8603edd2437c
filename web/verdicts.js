// Asks for the value of a position and of each of its moves.
import { searched } from "./requests.js";
import { showsScores } from "./state.js";

/** The slices for a position that no search can be expected to solve. They bring a forecast. */
export const SLICES_OUT_OF_REACH = 4;

/**
 * A forecast takes time from the proof. So only ever fewer slices ask for one, and none before the
 * third unless a proof is out of reach.
 * @param {Diagram} diagram
 * @param {number} slice
 */
export function wantsForecast(diagram, slice) {
  return diagram.out_of_reach ? slice % 2 === 1 : slice >= 2 && Number.isInteger(Math.log2(slice));
}

/**
 * Gives each move its bounds, and keeps each forecast until more is proven about its position.
 * @param {Verdict} verdict
 * @param {Verdict | undefined} last
 */
function merge(verdict, last) {
  /** @type {(result: Result, old: Result | undefined) => void} */
  const keepForecast = (result, old) => {
    if (result.winner === "unknown" && old && boundOf(old) === boundOf(result))
      result.forecast ??= old.forecast;
  };
  const bounds = new Map(verdict.move_bounds?.map((each) => [each.move, each]));
  for (const [at, result] of (verdict.results ?? []).entries())
    keepForecast(Object.assign(result, bounds.get(result.move)), last?.results?.[at]);
  keepForecast(verdict, last);
  return verdict;
}

/**
 * What is proven of a result whose winner is not, for the side that moves.
 * @param {Result} result
 */
export function boundOf({ lo = -1, hi = 1 }) {
  if (lo >= 0) return "at least a draw";
  return hi <= 0 ? "at most a draw" : "";
}

/** @param {Diagram} diagram */
export function verdictOf(diagram) {
  const { game, moves } = diagram;
  /** @type {Search<Verdict>} */
  const search = {
    done: ({ complete }) => complete,
    lookFirst: true,
    patience: diagram.out_of_reach ? SLICES_OUT_OF_REACH : Infinity,
    more: (slice) => ({ forecast: wantsForecast(diagram, slice) }),
    merge,
  };
  return searched(
    "position",
    { game, moves, exact: showsScores(diagram), main_line: false },
    search,
  );
}
