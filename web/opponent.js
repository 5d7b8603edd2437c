// The solver's moves: its replies in a game or a puzzle, and the best move when that is asked for.
import { inTurn, play } from "./navigation.js";
import { searched } from "./requests.js";
import { isSolversTurn, state, update } from "./state.js";

/** The slices of search after which the solver plays its guess. */
const SLICES = { perfect: 8, erring: 3, outOfReach: 2 };

/** @param {Diagram} diagram */
export const maySwap = ({ traits, history, start, finished }) =>
  traits.swap_rule && history.length === 1 && start === "" && !finished;

export const askForBest = () =>
  inTurn((diagram) => update(state.here, { best: !diagram.finished }));

/**
 * The search for the solver's move, if one is due.
 * @param {Diagram} diagram
 */
export function thinking(diagram) {
  const { match, here } = state;
  const replies = isSolversTurn(diagram);
  if (state.wanted || !(replies || here.best)) return undefined;
  const { game, moves } = diagram;
  const errs = replies && !match.puzzle && match.mistakes > 0;
  /** @type {Query} */
  const level = replies ? { mistakes: errs ? match.mistakes : 0, seed: match.seed } : {};
  const patience = errs ? SLICES.erring : SLICES.perfect;
  /** @type {Search<SolverMove>} */
  const search = {
    done: ({ proven, erred, imported }) => proven || erred || imported,
    patience: diagram.out_of_reach ? SLICES.outOfReach : patience,
  };
  return searched("move", { game, moves, ...level }, search);
}

/**
 * Whether the user's last move has given away the win of a puzzle. The solver then makes no reply.
 * @param {Diagram} diagram
 */
export function puzzleFailed(diagram) {
  const side = state.match.puzzle?.side;
  const winner = diagram.winner ?? thinking(diagram)?.answer?.winner ?? "unknown";
  return side !== undefined && winner !== "unknown" && winner !== side;
}

/**
 * Makes the solver's move, if it has come.
 * @param {Diagram} diagram
 */
export function moveForSolver(diagram) {
  const request = thinking(diagram);
  const answer = request?.answer;
  if (!answer || request.failure || (request.busy && !state.here.hurried)) return;
  if (puzzleFailed(diagram)) return;
  const replies = isSolversTurn(diagram);
  const swaps = replies && state.match.swap && maySwap(diagram) && answer.winner === "first";
  // A reply takes the place of the user's move in the browser's history. Otherwise Back would lead
  // to the solver's turn, and the reply would come again at once.
  play(diagram, swaps ? "swap" : answer.move, {
    entry: replies ? "replace" : "push",
    byUser: false,
    guess: !answer.proven && !answer.erred,
  });
}
