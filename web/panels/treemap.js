// Cuts a rectangle into tiles of given areas, which are as near to squares as it can make them
// (Bruls, Huizing and van Wijk's squarified treemap).

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * The ratio of the sides of the least square tile, if these areas form one strip.
 * @param {number[]} areas
 * @param {number} length
 */
function worstShape(areas, length) {
  const square = (sum(areas) / length) ** 2;
  return Math.max(...areas.map((area) => Math.max(square / area, area / square)));
}

/**
 * @param {number[]} sizes They are positive. Tiles come out best if the largest are first.
 * @param {Box} whole
 * @returns {Box[]} One for each size.
 */
export function tiles(sizes, whole) {
  const scale = (whole.width * whole.height) / sum(sizes);
  const areas = sizes.map((size) => size * scale);
  /** @type {Box[]} */
  const boxes = [];
  let { x, y, width, height } = whole;
  while (areas.length > 0) {
    const upright = width >= height;
    const length = upright ? height : width;
    const strip = areas.splice(0, 1);
    while (
      areas.length > 0 &&
      worstShape([...strip, areas[0]], length) <= worstShape(strip, length)
    )
      strip.push(...areas.splice(0, 1));
    const depth = sum(strip) / length;
    let along = 0;
    for (const area of strip) {
      const side = area / depth;
      boxes.push(
        upright
          ? { x, y: y + along, width: depth, height: side }
          : { x: x + along, y, width: side, height: depth },
      );
      along += side;
    }
    if (upright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return boxes;
}
