// Draws a garage as rows of bays, each with an aisle below it, and lets cars be swapped.

/** @import { Cell, Drive, Spots } from "./types.js" */
import { drawCar, place } from "./car.js";
import { byId, set, svg } from "./dom.js";
import { swapped } from "./garage.js";
import { Strokes } from "./strokes.js";
import { figure } from "./words.js";

const BAY = { width: 120, height: 330 };
const PARKED_Y = 108;
const AISLE_Y = 272;
const PAGE = 48; // spots drawn at once; the page follows the car that moves
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class GarageScene {
  #root;
  #note;
  #layer = svg("g", { "aria-hidden": "true" });
  /** @type {Spots} */
  #spots = [];
  /** @type {(SVGGElement | undefined)[]} the cars on this page, by bay */
  #cars = [];
  #first = 0;
  #cols = 1;

  /**
   * @param {string} name
   * @param {() => void} onGrab
   * @param {(spots: Spots) => void} onChange
   */
  constructor(name, onGrab, onChange) {
    this.#root = byId(`${name}-scene`, SVGSVGElement);
    this.#note = byId(`${name}-note`, HTMLElement);
    this.#root.append(this.#layer);
    this.#root.addEventListener("pointerdown", onGrab);
    this.#root.addEventListener("keydown", onGrab);
    new Strokes(this.#root, {
      grid: () => ({ rows: this.#rows, cols: this.#cols, ...BAY }),
      needsEnd: (cell) => this.#cars[this.#bayAt(cell)] !== undefined,
      preview: (from, to, pull) => this.#carry(this.#bayAt(from), this.#bayAt(to), pull),
      commit: (from, to) => {
        const [a, b] = [from, to].map((cell) => this.#first + this.#bayAt(cell));
        if (a !== b && this.#spots[a]) onChange(swapped(this.#spots, a, b));
        else this.#park();
      },
      restore: () => this.#park(),
      describe: (cell) => {
        const spot = this.#first + this.#bayAt(cell);
        return `Spot ${spot}: ${this.#spots[spot] ? `car ${this.#spots[spot]}` : "empty"}.`;
      },
    });
  }

  get #rows() {
    return Math.max(1, Math.ceil(this.#cars.length / this.#cols));
  }

  /**
   * @param {Spots} spots
   * @param {number} focus a spot that has to be in sight
   * @param {Spots} goal spots that match it get a tick
   */
  draw(spots, focus, goal = []) {
    this.#spots = spots;
    this.#first = Math.min(focus - (focus % PAGE), Math.max(spots.length - PAGE, 0));
    this.#cols =
      spots.length > 24 ? 16 : Math.ceil(spots.length / (spots.length > 12 ? 2 : 1)) || 1;
    const shown = spots.slice(this.#first, this.#first + PAGE);
    this.#cars = shown.map((id) =>
      id ? drawCar({ id: `${id}`, length: 2, facing: "up" }) : undefined,
    );
    this.#park();
    const bays = shown.map((id, bay) =>
      this.#drawBay(bay, id !== 0 && id === goal[this.#first + bay]),
    );
    this.#layer.replaceChildren(this.#drawGround(), ...bays, ...this.#cars.filter((car) => !!car));
    const range = `Spots ${figure(this.#first)} to ${figure(this.#first + shown.length - 1)}`;
    this.#note.textContent = spots.length > PAGE ? `${range} of ${figure(spots.length)}` : "";
  }

  /**
   * Shows how the car that is now at `to` got there: out into the aisle, along it, and in.
   * @param {Pick<Drive, "from" | "to">} drive
   * @param {number} duration
   */
  animate({ from, to }, duration) {
    const car = this.#cars[to - this.#first];
    if (!car || stillness.matches) return;
    const end = this.#corner(to - this.#first);
    const isInSight = from >= this.#first && from < this.#first + PAGE;
    const start = isInSight ? this.#corner(from - this.#first) : { x: -2 * BAY.width, y: end.y };
    const turn = end.x > start.x ? 90 : -90;
    const route = [
      { ...start, depth: PARKED_Y, angle: 0 },
      { x: start.x - turn / 3, y: start.y, depth: AISLE_Y, angle: turn },
      { x: end.x - turn, y: end.y, depth: AISLE_Y, angle: turn },
      { ...end, depth: AISLE_Y - 50, angle: 0 },
      { ...end, depth: PARKED_Y, angle: 0 },
    ];
    const frames = route.map(({ x, y, depth, angle }) => ({
      translate: `${x + BAY.width / 2}px ${y + depth}px`,
      rotate: `${angle}deg`,
    }));
    this.#layer.append(car);
    car.animate(frames, { duration, easing: "ease-in-out" });
  }

  /** @param {Cell} cell */
  #bayAt([row, col]) {
    return Math.min(row * this.#cols + col, this.#cars.length - 1);
  }

  /** @param {number} bay */
  #corner(bay) {
    return { x: (bay % this.#cols) * BAY.width, y: Math.floor(bay / this.#cols) * BAY.height };
  }

  /**
   * @param {number} bay whose car to place
   * @param {number} at the bay to place it in
   */
  #put(bay, at, pull = { x: 0, y: 0 }) {
    const [car, { x, y }] = [this.#cars[bay], this.#corner(at)];
    if (car) place(car, x + BAY.width / 2 + pull.x, y + PARKED_Y + pull.y);
    car?.classList.toggle("held", pull.x !== 0 || pull.y !== 0);
  }

  #park() {
    this.#cars.forEach((_, bay) => this.#put(bay, bay));
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {{x: number, y: number}} [pull]
   */
  #carry(from, to, pull) {
    const car = this.#cars[from];
    if (!car) return;
    this.#park();
    this.#put(to, from);
    this.#put(from, pull ? from : to, pull);
    if (car.nextSibling) this.#layer.append(car);
  }

  #drawGround() {
    const width = Math.max(this.#cols, 7) * BAY.width + 48;
    const height = this.#rows * BAY.height + 20;
    const x = (this.#cols * BAY.width - width) / 2;
    set(this.#root, { viewBox: `${x} -20 ${width} ${height}` });
    return svg("rect", { class: "asphalt", x, y: -20, width, height, rx: 28 });
  }

  /**
   * @param {number} bay
   * @param {boolean} isDone
   */
  #drawBay(bay, isDone) {
    const { x, y } = this.#corner(bay);
    return svg(
      "g",
      { class: "bay", transform: `translate(${x} ${y})` },
      svg("path", { class: "paintwork", d: `M0 214V2H${BAY.width}V214` }),
      svg("text", { x: BAY.width / 2, y: 240 }, `${this.#first + bay}`),
      isDone ? svg("path", { class: "tick", d: "M45 282l11 11 20-22" }) : "",
    );
  }
}
