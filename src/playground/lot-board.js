// The board that people play on. Each car is a slider, for a pointer or the arrow keys.

/** @import { Lot, Message } from "./types.js" */
import { byId, set } from "./dom.js";
import { play } from "./game.js";
import {
  BLANK_LOT,
  carAt,
  directionsOf,
  isHorizontal,
  isSolved,
  offsetOf,
  roomOf,
  shifted,
  signOf,
  slide,
  targetOf,
} from "./lot.js";
import { LotScene } from "./lot-scene.js";
import { pause } from "./player.js";
import { clamp, onDrag } from "./pointer.js";
import { CELL } from "./shapes.js";
import { kind, state } from "./store.js";

const NOSE_OUT = 0.46; // cells by which a target that has won pokes into the gate

const root = byId("board", SVGSVGElement);
const scene = new LotScene(root);
let drawn = ""; // the puzzle, as JSON
let lot = BLANK_LOT; // the position shown

onDrag(root, beginDrag);
addEventListener("keydown", press);

/**
 * @param {Lot} here
 * @param {Message} message
 */
export function showBoard(here, message) {
  // Drawing the cars anew would take the keyboard's focus from them.
  const puzzle = JSON.stringify(state.puzzle);
  if (puzzle !== drawn) draw(here);
  // A reply that only changes the message must not pull a car from under the finger.
  if (puzzle !== drawn || JSON.stringify(here) !== JSON.stringify(lot)) arrange(here);
  drawn = puzzle;
  scene.mark(here, message);
}

/** @param {Lot} here */
function draw(here) {
  scene.draw(here);
  here.cars.forEach((car, index) =>
    set(scene.cars[index], {
      role: "slider",
      tabindex: 0,
      "aria-label": `${car.id === here.target ? "Target car" : "Car"} ${car.id}`,
      "aria-orientation": car.orientation,
      "aria-valuemax": (isHorizontal(car) ? here.cols : here.rows) - car.length,
    }),
  );
}

/** @param {Lot} here */
function arrange(here) {
  lot = here;
  scene.arrange(lot);
  const target = targetOf(lot);
  if (target && lot.exit && isSolved(lot)) {
    scene.moveCar(lot.cars.indexOf(target), shifted(target, NOSE_OUT * signOf(lot.exit)));
  }
  lot.cars.forEach((car, index) =>
    set(scene.cars[index], {
      "aria-valuenow": offsetOf(car),
      "aria-valuetext": `row ${car.row}, column ${car.col}, ${car.length} long`,
    }),
  );
}

/** @param {DOMPoint} start */
function beginDrag(start) {
  const car = carAt(lot, [Math.floor(start.y / CELL), Math.floor(start.x / CELL)]);
  if (!car || isSolved(lot)) return undefined;
  pause();
  const held = lot; // A key or a reply may change the board while the car is held.
  const index = lot.cars.indexOf(car);
  const { least, most } = roomOf(lot, car);
  const { classList } = scene.cars[index];
  /** @param {DOMPoint} point */
  const shiftAt = ({ x, y }) =>
    clamp((isHorizontal(car) ? x - start.x : y - start.y) / CELL, least, most);
  /** @param {number} shift */
  const release = (shift) => {
    classList.remove("held");
    if (lot !== held) return;
    scene.moveCar(index, car);
    if (shift !== 0 && isShown()) play([slide(lot, car, shift)]);
  };
  classList.add("held");
  return {
    /** @param {DOMPoint} point */
    move: (point) => lot === held && scene.moveCar(index, shifted(car, shiftAt(point))),
    /** @param {DOMPoint} point */
    drop: (point) => release(Math.round(shiftAt(point))),
    cancel: () => release(0),
  };
}

const isShown = () => kind === "lot" && state.mode === "play";

/** @param {KeyboardEvent} event */
function press(event) {
  const isTyping = document.activeElement?.matches("dialog *, select, textarea");
  if (event.altKey || event.ctrlKey || event.metaKey || isTyping || !isShown()) return;
  const car = lot.cars[scene.cars.findIndex((element) => element === event.target)];
  if (car && event.key.startsWith("Arrow")) {
    event.preventDefault();
    const direction = directionsOf(car).find((way) => event.key.toLowerCase() === `arrow${way}`);
    const { least, most } = roomOf(lot, car);
    const shift = direction && clamp(signOf(direction), least, most);
    if (!shift || isSolved(lot)) return;
    pause();
    play([slide(lot, car, shift)]);
  } else if (car && event.key === "Escape") {
    byId("solve", HTMLElement).focus();
  } else {
    const ids = lot.cars.map(({ id }) => id);
    const id = ids.includes(event.key) ? event.key : event.key.toUpperCase();
    scene.cars[ids.indexOf(id)]?.focus();
  }
}
