// What both puzzles are drawn from. Cars, walls and gates are seen from above, and centred on the
// origin. A cell is 100 units wide.

/** @import { Direction } from "./types.js" */
import { html, set, svg } from "./dom.js";

export const CELL = 100;
export const KERB = 40;
export const ANGLES = { right: 0, down: 90, left: 180, up: 270 };
const PAINTS = 9; // as in scene.css

/**
 * Fits a scene to a floor of this size, and gives the kerb and the asphalt.
 * @param {SVGSVGElement} scene
 * @param {number} width
 * @param {number} height
 */
export function drawFloor(scene, width, height) {
  /** @param {number} margin */
  const around = (margin) => {
    return { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  };
  set(scene, { viewBox: Object.values(around(KERB)).join(" ") });
  return [
    svg("rect", { class: "kerb", rx: 40, ...around(KERB) }),
    svg("rect", { class: "asphalt", rx: 18, ...around(8) }),
  ];
}

/**
 * The target differs by its stripes as well as its colour.
 * @param {{id: string, name: string, length: number, facing: Direction, isTarget?: boolean}} car
 */
export function drawCar({ id, name, length, facing, isTarget = false }) {
  const nose = (length * CELL) / 2 - 8;
  const turn = { transform: `rotate(${ANGLES[facing]})` };
  const shadow = svg("g", { transform: "translate(2 6)" }, svg("g", turn, hull("shadow", nose)));
  const body = svg("g", turn, hull("halo", nose), ...chassis(nose));
  if (isTarget)
    body.append(path("stripes", `M${3 - nose} -7H${nose - 2}M${3 - nose} 7H${nose - 2}`));
  body.append(...(length > 2 ? truck(nose) : [cabin(length)]));

  return svg(
    "g",
    { class: `car ${paint(id, isTarget)}` },
    svg("title", {}, id),
    shadow,
    body,
    label(name, length, facing),
  );
}

/**
 * A car's id on its colour, for lists.
 * @param {string} id
 * @param {string} name
 * @param {boolean} isTarget
 */
export function badge(id, name, isTarget) {
  return html("bdi", { class: `badge ${paint(id, isTarget)}`, title: id }, name);
}

/**
 * @param {SVGElement} element
 * @param {number} x
 * @param {number} y
 */
export function place(element, x, y) {
  element.style.translate = `${x}px ${y}px`;
}

/**
 * @param {string} id
 * @param {boolean} isTarget
 */
export function paint(id, isTarget) {
  const hash = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % PAINTS, 0);
  return isTarget ? "target" : `paint-${hash}`;
}

/**
 * @param {string} name
 * @param {string} d
 */
const path = (name, d) => svg("path", { class: name, d });

/**
 * @param {string} name
 * @param {number} nose how far the bumpers are from the centre
 */
function hull(name, nose) {
  const flank = 2 * nose - 52;
  const d = `M${20 - nose} -38h${flank}c24 0 32 12 32 38s-8 38-32 38h${-flank}`;
  return path(name, `${d}c-16 0-20-10-20-38s4-38 20-38z`);
}

/** @param {number} nose */
function chassis(nose) {
  const axle = Math.max(nose - 42, 0.45 * nose);
  return [
    path("tyres", `M${-axle - 10} -38h20m0 76h-20M${axle - 12} -38h20m0 76h-20`),
    hull("body", nose),
    path("headlights", `M${nose - 15} -31q7 3 9 12m0 38q-2 9-9 12`),
    path("taillights", `M${8 - nose} -30q-3 4-4 12m0 36q1 8 4 12`),
  ];
}

/** @param {number} length */
function cabin(length) {
  return svg(
    "g",
    { transform: length < 2 ? `translate(4) scale(${0.12 + 0.44 * length} 1)` : "" },
    path("mirrors", "M30 -37l-4-6M30 37l-4 6"),
    path("glass", "M-58 -27q4-4 20-4h62q14 0 18 3q14 28 0 56q-4 3-18 3h-62q-16 0-20-4q-9-27 0-54z"),
    path("pillars", "M-59 -29l17 7M-59 29l17-7M41 -30l-23 8M41 30l-23-8M-12 -32v64"),
    path("roof", "M-42 -24h58q6 0 7 6q3 18 0 36q-1 6-7 6h-58q-4-24 0-48z"),
  );
}

/** @param {number} nose */
function truck(nose) {
  const width = 2 * nose - 76;
  return [
    path("mirrors", `M${nose - 42} -37l-2-7M${nose - 42} 37l-2 7`),
    path("glass", `M${nose - 50} -30h16q13 30 0 60h-16z`),
    svg("rect", { class: "roof", x: nose - 70, y: -29, width: 27, height: 58, rx: 7 }),
    svg("rect", { class: "cargo", x: -nose, y: -40, width, height: 80, rx: 7 }),
    path("ribs", [-27, 27].map((y) => `M${14 - nose} ${y}h${width - 28}`).join("")),
  ];
}

/**
 * A short id stands upright on the roof; a longer one lies along the car, on a plate.
 * @param {string} text
 * @param {number} length
 * @param {Direction} facing
 */
function label(text, length, facing) {
  const letters = [...text].length;
  const angle = ANGLES[facing];
  if (letters <= 2) {
    const roof = length > 2 ? -38 : 6 - 8 * length;
    const transform = `rotate(${angle}) translate(${roof}) rotate(${-angle})`;
    return svg("text", { class: "label", transform }, text);
  }
  const width = Math.min(16 * letters + 14, length * CELL - 20);
  return svg(
    "g",
    { class: "plate", transform: `rotate(${-(angle % 180)})` },
    svg("rect", { x: -width / 2, y: -18, width, height: 36, rx: 7 }),
    svg("text", { textLength: width - 16, lengthAdjust: "spacingAndGlyphs" }, text),
  );
}

/**
 * @param {number} half
 * @param {number} rx
 */
export function square(half, rx) {
  return svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
}

export function drawWall() {
  const hatching = svg("path", { d: "M-34 -6l28-28M-34 30l64-64M-2 34l36-36" });
  return svg("g", { class: "wall" }, square(46, 12), hatching);
}

/**
 * A gap in the kerb.
 * @param {Direction} side
 * @param {number} distance to the kerb
 */
export function drawGate(side, distance) {
  return svg(
    "g",
    { class: "gate", transform: `rotate(${ANGLES[side]}) translate(${distance})` },
    svg("rect", { class: "asphalt", y: -48, width: KERB + 1, height: 96 }),
    svg("path", {
      d: `M12 -48H${KERB - 4}M12 48H${KERB - 4}M4 -17l12 17-12 17M20 -17l12 17-12 17`,
    }),
  );
}
