// Dragging with a mouse, a pen or a finger, in a scene's own units.

/**
 * @typedef {object} Drag
 * @property {(point: DOMPoint) => void} move
 * @property {(point: DOMPoint) => void} drop
 * @property {() => void} cancel
 */

/**
 * @param {SVGSVGElement} scene
 * @param {(point: DOMPoint) => Drag | undefined} begin returns nothing if there is nothing to drag
 */
export function onDrag(scene, begin) {
  /** @param {PointerEvent} event */
  const locate = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(scene.getScreenCTM()?.inverse());

  scene.addEventListener("pointerdown", (down) => {
    const drag = down.isPrimary && down.button === 0 && begin(locate(down));
    if (!drag) return;
    const listeners = new AbortController();
    /**
     * @param {"pointermove" | "pointerup" | "pointercancel"} type
     * @param {(point: DOMPoint) => void} action
     */
    const follow = (type, action) => {
      /** @param {PointerEvent} event */
      const listener = (event) => {
        if (event.pointerId !== down.pointerId) return;
        if (type !== "pointermove") listeners.abort();
        action(locate(event));
      };
      scene.addEventListener(type, listener, { signal: listeners.signal });
    };
    scene.setPointerCapture(down.pointerId);
    follow("pointermove", drag.move);
    follow("pointerup", drag.drop);
    follow("pointercancel", drag.cancel);
  });
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
