/**
 * Puzzles are never changed in place, so what follows from one need be worked out only once. That
 * keeps the page quick with a garage of 100,000 spots.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} compute
 * @returns {(key: Key) => Value}
 */
export function memo(compute) {
  const known = new WeakMap();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
}
