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

/** @param {string[]} names */
export function list(names) {
  const shown = names.slice(0, 4).map((name) => shorten(name, 20));
  const more = names.length > shown.length ? [`${figure(names.length - shown.length)} more`] : [];
  return new Intl.ListFormat("en-GB").format([...shown, ...more]);
}

const NAME_LETTERS = 9;

/**
 * Shortens ids to fit on a car, so that no two look the same: where ids begin alike, what tells
 * them apart is kept.
 * @param {string[]} ids
 * @returns {(id: string) => string}
 */
export function shortNames(ids) {
  const long = [...new Set(ids.filter((id) => id.length > NAME_LETTERS))].sort();
  const spellings = long.map((id) => [...id]);
  /** @type {Map<string, string>} */
  const names = new Map();
  /** @type {Map<string, number>} */
  const uses = new Map();
  spellings.forEach((letters, i) => {
    const shared = [spellings[i - 1], spellings[i + 1]].map((other = []) => {
      const differs = letters.findIndex((letter, at) => letter !== other[at]);
      return differs < 0 ? letters.length : differs;
    });
    const telling = Math.max(...shared);
    const end = Math.min(telling + 3, letters.length);
    const name =
      telling < NAME_LETTERS - 1 || letters.length <= NAME_LETTERS
        ? shorten(long[i], NAME_LETTERS)
        : `${letters[0]}…${letters.slice(end - NAME_LETTERS + 2, end).join("")}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    names.set(long[i], use > 1 ? `${name}·${use}` : name);
  });
  return (id) => names.get(id) ?? id;
}

/**
 * The ids that occur more often in one list than in the other, once for each time too many.
 * @param {string[]} ids
 * @param {string[]} others
 */
export function surplus(ids, others) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const id of others) left.set(id, (left.get(id) ?? 0) + 1);
  return ids.filter((id) => Number(left.set(id, (left.get(id) ?? 0) - 1).get(id)) < 0);
}

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"]; // o and x are not cars

/**
 * Ids for new cars: letters while they last, then numbers.
 * @param {string[]} ids those in use
 * @returns {Generator<string, never>}
 */
export function* freshIds(ids) {
  const taken = new Set(ids);
  for (let i = 0; ; i++) {
    const id = LETTERS[i] ?? `${i + 1}`;
    if (!taken.has(id)) yield id;
  }
}
