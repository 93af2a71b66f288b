// A garage's spots: as people type them, and after some moves.

/** @import { Drive, Spots } from "./types.js" */

const SEPARATOR = /[,;\t]/;

/**
 * Ids are separated by commas, semicolons or tabs, or else by spaces. A JSON array will do.
 * @param {string} text
 * @returns {Spots}
 */
export function readSpots(text) {
  const list = text.replace(/^\s*\[|[\],]\s*$/g, "");
  if (list.trim() === "") return [];
  return (SEPARATOR.test(list) ? list.split(SEPARATOR) : list.trim().split(/\s+/)).map(readId);
}

/** @param {string} field */
function readId(field) {
  const id = field.trim().replace(/^"(.*)"$/s, "$1");
  if (["", ".", "_", "-", "null"].includes(id)) return 0;
  return /^(0|[1-9]\d{0,14})$/.test(id) ? Number(id) : id;
}

/**
 * @param {Spots} spots
 * @param {number} a
 * @param {number} b
 */
export const swapped = (spots, a, b) => spots.with(a, spots[b]).with(b, spots[a]);

/**
 * @param {Spots} spots
 * @param {Drive[]} drives
 */
export function afterDrives(spots, drives) {
  const after = [...spots];
  for (const { from, to } of drives) [after[from], after[to]] = [0, after[from]];
  return after;
}

/** @param {Spots} spots */
export function shuffled(spots) {
  const keyed = spots.map((id) => ({ id, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ id }) => id);
}
