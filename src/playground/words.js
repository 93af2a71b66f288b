// Numbers and ids as the page words them.

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {string} text
 * @param {number} most code points
 */
export function shorten(text, most) {
  const head = [...text.slice(0, 2 * most + 1)];
  return head.length > most ? `${head.slice(0, most - 1).join("")}…` : text;
}
