// The keys that work anywhere on the page.
import { pick, walk } from "./navigation.js";
import { askForBest } from "./opponent.js";
import { state } from "./state.js";

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  home: () => walk(-Infinity),
  arrowleft: () => walk(-1),
  arrowright: () => walk(1),
  end: () => walk(Infinity),
  b: askForBest,
};

/** @param {KeyboardEvent} event */
function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key.toLowerCase();
  if (altKey) return undefined;
  if (ctrlKey || metaKey)
    return { z: shiftKey ? KEYS.arrowright : KEYS.arrowleft, y: KEYS.arrowright }[name];
  const plan = state.diagram?.plan;
  if (plan?.grid !== "columns" || !/^[1-9]$/.test(name)) return KEYS[name];
  const place = plan.spots.findIndex(({ x }) => x === Number(name) - 1);
  return place < 0 ? undefined : () => pick(place);
}

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("#moves, textarea, select");

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const action = isTyping(event) || event.defaultPrevented ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
