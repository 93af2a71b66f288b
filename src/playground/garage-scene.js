// Draws a whole garage into an <svg>: a grid of spots, or else rows of bays along aisles.

/** @import { Cell, Direction, Garage, Message } from "./types.js" */
import { set, svg } from "./dom.js";
import { EMPTY, isCar, isPillar, route } from "./garage.js";
import { drawCar, drawFloor, drawGate, drawWall, KERB, paint, place } from "./shapes.js";
import { shortNames } from "./words.js";

/** A spot's size, where its car stands and how long that is. A bay includes the aisle below it. */
const SPOT = { width: 160, height: 112, middle: 56, length: 1.5 };
const BAY = { width: 120, height: 330, middle: 108, length: 2 };
const AISLE_Y = 272;
const MOST_DETAILED = 600; // spots; in a larger garage, cars are plain blocks
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class GarageScene {
  #root;
  #ground = svg("g", { "aria-hidden": "true" });
  #hint = svg("g", { "aria-hidden": "true" });
  #traffic = svg("g", { "aria-hidden": "true" });
  #marks = svg("g", { class: "marks", "aria-hidden": "true" });
  /** @type {Garage} the one drawn */
  #garage = { initial: [], final: [] };
  #groundKey = "";
  /** @type {Map<string, SVGGElement>} by all that their look and place depend on */
  #cars = new Map();
  grid = { rows: 1, cols: 1, ...SPOT };

  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.#ground, this.#hint, this.#traffic, this.#marks);
  }

  /** @param {Cell} cell */
  spotAt([row, col]) {
    return Math.min(row * this.grid.cols + col, this.#garage.initial.length - 1);
  }

  /**
   * Draws the garage's start, with a tick on each car that is where the goal wants it.
   * @param {Garage} garage
   * @param {number} duration how long a car takes to get there, if just one has moved
   */
  draw(garage, duration = 0) {
    const before = this.#garage;
    const { initial, cols, exits, drive } = (this.#garage = garage);
    const pillars = [...initial.keys()].filter((spot) => isPillar(garage, initial[spot]));
    const key = JSON.stringify([initial.length, cols, exits, drive, pillars]);
    if (key !== this.#groundKey) this.#drawGround(pillars);
    if (initial.length > MOST_DETAILED) this.#drawBlocks(duration > 0 ? before : garage);
    else this.#drawCars(key === this.#groundKey && !stillness.matches ? duration : 0, before);
    this.#groundKey = key;
  }

  /**
   * Points out what a message speaks of.
   * @param {Pick<Message, "cars" | "hint">} message
   */
  mark({ cars = [], hint }) {
    const { initial } = this.#garage;
    const named = new Set(cars);
    const faults =
      named.size > 0 ? [...initial.keys()].filter((spot) => named.has(initial[spot])) : [];
    const outlines = faults.slice(0, MOST_DETAILED).map((spot) => this.#outline(spot, "fault"));
    this.#marks.replaceChildren(...outlines);
    this.#hint.replaceChildren();
    const path = hint && route(this.#garage, hint.from, hint.to);
    if (!path) return;
    const points = this.#waypoints(path, hint.to === null).map(({ x, y }) => `${x},${y}`);
    this.#hint.append(
      svg("polyline", { class: "hint", points: points.join(" ") }),
      this.#outline(hint.to ?? hint.from, "hint"),
    );
  }

  /** @param {number[]} pillars */
  #drawGround(pillars) {
    const { initial, cols: gridCols, exits = [], drive } = this.#garage;
    const cols = gridCols ?? baysAcross(initial.length);
    const rows = Math.ceil(initial.length / cols);
    const { width, height } = (this.grid = { rows, cols, ...(gridCols ? SPOT : BAY) });
    this.#root.style.maxWidth = `${cols * width + 2 * KERB}px`; // A few cars need not fill the screen.
    const isDetailed = initial.length <= MOST_DETAILED;
    const spots = isDetailed ? [...initial.keys()].filter((spot) => !pillars.includes(spot)) : [];
    this.#ground.replaceChildren(
      ...drawFloor(this.#root, cols * width, rows * height),
      ...spots.map((spot) => this.#drawSpot(spot, !gridCols || drive === true)),
      ...(isDetailed ? pillars : []).map((spot) => this.#at(spot, drawWall())),
      ...exits.map((spot) => this.#drawExit(spot)),
    );
  }

  /**
   * @param {number} spot
   * @param {boolean} isNumbered as it has to be where the list of moves names spots
   */
  #drawSpot(spot, isNumbered) {
    const isBay = !this.#garage.cols;
    const lines = isBay
      ? svg("path", { class: "paintwork bay", d: "M-60 106V-106H60V106" })
      : svg("rect", { class: "paintwork", x: -75, y: -51, width: 150, height: 102, rx: 14 });
    const number = svg(
      "text",
      { class: "spot-number", ...(isBay ? { y: 132 } : { x: -46, y: -27 }) },
      `${spot}`,
    );
    return this.#at(spot, lines, isNumbered ? number : "");
  }

  /** @param {number} spot */
  #drawExit(spot) {
    const side = this.#sideOf(spot);
    const distance = (side === "left" || side === "right" ? SPOT.width : SPOT.height) / 2;
    const gate = side ? this.#at(spot, drawGate(side, distance)) : "";
    return svg("g", {}, this.#outline(spot, "exit"), gate);
  }

  /**
   * The edge of the grid that a spot lies on. An exit elsewhere is a ramp or a lift.
   * @param {number} spot
   * @returns {Direction | undefined}
   */
  #sideOf(spot) {
    const { rows, cols } = this.grid;
    const [row, col] = [Math.floor(spot / cols), spot % cols];
    if (col === cols - 1) return "right";
    if (col === 0) return "left";
    return row === rows - 1 ? "down" : row === 0 ? "up" : undefined;
  }

  /**
   * @param {number} duration
   * @param {Garage} before
   */
  #drawCars(duration, before) {
    const garage = this.#garage;
    const { initial, final, retrieve } = garage;
    const names = shortNames(initial);
    const [old, drawn] = [this.#cars, new Map()];
    initial.forEach((id, spot) => {
      if (!isCar(garage, id)) return;
      const turn = retrieve ? retrieve.indexOf(id) + 1 : 0;
      const isHome = !retrieve && final[spot] === id;
      const badge = isHome ? "✓" : turn && retrieve?.[1] !== undefined ? `${turn}` : "";
      const look = { id, name: names(id), isTarget: turn > 0, badge };
      const key = JSON.stringify([look, this.#centre(spot), this.grid.length]);
      drawn.set(key, old.get(key) ?? this.#drawCar(spot, look));
    });
    const was = [...old.values()];
    this.#cars = drawn;
    if (old.size === 0) this.#traffic.replaceChildren();
    for (const [key, car] of old) if (!drawn.has(key)) car.remove();
    this.#traffic.append(...[...drawn.values()].filter((car) => !car.isConnected));
    if (duration > 0) this.#animate(before, was, duration);
  }

  /**
   * @param {number} spot
   * @param {{id: string, name: string, isTarget: boolean, badge: string}} look
   */
  #drawCar(spot, { badge, ...look }) {
    const isBay = !this.#garage.cols;
    const car = drawCar({ ...look, length: this.grid.length, facing: isBay ? "up" : "right" });
    const { x, y } = this.#centre(spot);
    place(set(car, { "data-spot": spot, "data-id": look.id }), x, y);
    if (!badge) return car;
    const isTick = badge === "✓";
    const mark = isTick ? svg("path", { d: "M-8 0l6 6 10-11" }) : svg("text", {}, badge);
    const transform = isBay ? "translate(32 -80)" : "translate(-58 -33)";
    car.append(
      svg("g", { class: isTick ? "tick" : "turn", transform }, svg("circle", { r: 17 }), mark),
    );
    return car;
  }

  /**
   * If one car has moved, left or come back since the last drawing, shows it on its way.
   * @param {Garage} before
   * @param {SVGGElement[]} was the cars of that drawing
   * @param {number} duration
   */
  #animate(before, was, duration) {
    const { initial } = this.#garage;
    const changed = [...initial.keys()].filter((spot) => initial[spot] !== before.initial[spot]);
    const from = changed.find((spot) => initial[spot] === EMPTY);
    const to = changed.find((spot) => before.initial[spot] === EMPTY);
    if (changed.length !== [from, to].filter((end) => end !== undefined).length) return;
    const spot = to ?? from;
    const isGate = from === undefined || to === undefined;
    const cars = to === undefined ? was : [...this.#cars.values()];
    const car = cars.find(({ dataset }) => dataset.spot === `${spot}`);
    // The way is worked out from where the car stands, so it runs backwards unless the car has left.
    const layout = to === undefined ? before : this.#garage;
    const path = spot !== undefined && route(layout, spot, isGate ? null : from);
    if (!car || !path) return;
    const frames = this.#waypoints(path, isGate).map(({ x, y, angle = 0 }, i) => ({
      translate: `${x}px ${y}px`,
      rotate: `${angle}deg`,
      opacity: isGate && i === path.length ? 0 : 1,
    }));
    this.#traffic.append(car);
    const direction = to === undefined ? "normal" : "reverse";
    const animation = car.animate(frames, { duration, direction, easing: "ease-in-out" });
    if (to === undefined) animation.onfinish = () => car.remove();
  }

  /**
   * @param {number[]} path
   * @param {boolean} isLeaving
   * @returns {{x: number, y: number, angle?: number}[]}
   */
  #waypoints(path, isLeaving) {
    const points = path.map((spot) => this.#centre(spot));
    const [start, end] = [points[0], points[points.length - 1]];
    if (!this.#garage.cols) {
      const angle = end.x > start.x ? 90 : -90;
      const aisle = [start, end].map(({ x, y }) => ({ x, y: y + AISLE_Y - BAY.middle, angle }));
      return [start, ...aisle, end];
    }
    if (!isLeaving) return points;
    const side = this.#sideOf(path[path.length - 1]);
    const across = side === "right" ? 1 : side === "left" ? -1 : 0;
    const down = side === "down" ? 1 : side === "up" ? -1 : 0;
    return [...points, { x: end.x + across * SPOT.width, y: end.y + down * SPOT.height }];
  }

  /**
   * One path for each colour, which a browser draws quickly even for 100,000 cars. They are too
   * small to follow, so a ring shows where one has just arrived.
   * @param {Garage} before
   */
  #drawBlocks(before) {
    const garage = this.#garage;
    const { width, height, length } = this.grid;
    const [w, h] = garage.cols ? [width - 16, 96] : [width - 16, 100 * length];
    /** @type {Record<string, string>} */
    const paths = {};
    garage.initial.forEach((id, spot) => {
      if (id === EMPTY) return;
      const { x, y } = this.#centre(spot);
      const name = isPillar(garage, id)
        ? "kerb"
        : `block ${paint(id, !!garage.retrieve?.includes(id))}`;
      paths[name] = `${paths[name] ?? ""}M${x - w / 2} ${y - h / 2}h${w}v${h}h${-w}z`;
    });
    const arrived = garage.initial.findIndex((id, spot) => id && id !== before.initial[spot]);
    const r = Math.max(this.grid.cols * width, this.grid.rows * height) / 50;
    this.#cars.clear();
    this.#traffic.replaceChildren(
      ...Object.entries(paths).map(([name, d]) => svg("path", { class: name, d })),
      arrived < 0 ? "" : this.#at(arrived, svg("circle", { class: "arrival", r })),
    );
  }

  /** @param {number} spot */
  #centre(spot) {
    const { cols, width, height, middle } = this.grid;
    return { x: ((spot % cols) + 0.5) * width, y: Math.floor(spot / cols) * height + middle };
  }

  /**
   * @param {number} spot
   * @param {(SVGElement | string)[]} shapes centred on the origin
   */
  #at(spot, ...shapes) {
    const { x, y } = this.#centre(spot);
    return svg("g", { transform: `translate(${x} ${y})` }, ...shapes);
  }

  /**
   * @param {number} spot
   * @param {string} name
   */
  #outline(spot, name) {
    const [width, height] = [this.grid.width - 8, 2 * this.grid.middle - 8];
    const box = { x: -width / 2, y: -height / 2, width, height };
    return this.#at(spot, svg("rect", { class: name, rx: 16, ...box }));
  }
}

/**
 * Few spots make one row. Many make a picture that is a little wider than high.
 * @param {number} spots
 */
function baysAcross(spots) {
  const rows = spots <= 10 ? 1 : Math.round(Math.sqrt(spots / 4));
  return Math.max(Math.ceil(spots / rows), 1);
}
