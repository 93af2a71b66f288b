// Building and finding elements. Strings become text nodes, so a car's id is never markup.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/** @param {{title: string, detail: string}} message */
export function drawMessage({ title, detail }) {
  return html("div", {}, html("strong", {}, title), html("p", {}, detail));
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${type.name} named ${id}`);
}

/**
 * Text that is the same is left alone, which keeps a selection in it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.ariaDisabled !== "true") action();
  });
  return button;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} button
 * @param {boolean} enabled
 */
export function enable(button, enabled) {
  button.ariaDisabled = `${!enabled}`;
}

/** @param {string} text for screen readers alone */
export function announce(text) {
  byId("announcer", HTMLElement).textContent = text;
}

/**
 * Makes a button copy text, and say so for a moment.
 * @param {HTMLButtonElement} button
 * @param {() => string} text
 */
export function copyOnClick(button, text) {
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.dataset.toast = "Copied";
      announce("Copied");
      setTimeout(() => {
        delete button.dataset.toast;
        announce("");
      }, 1500);
    } catch {
      prompt("Copy this:", text()); // Pages on plain HTTP have no clipboard.
    }
  });
}
