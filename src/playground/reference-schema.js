// A JSON Schema, for people to read.

/** @import { Child } from "./dom.js" */
import { html } from "./dom.js";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 */

/**
 * Of Markdown, the descriptions need only paragraphs and `code`.
 * @param {string} text
 */
export function prose(text = "") {
  const paragraphs = text.split("\n\n").filter((paragraph) => paragraph !== "");
  return paragraphs.map((paragraph) =>
    html(
      "p",
      {},
      ...paragraph.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part)),
    ),
  );
}

/** @param {[name: string, content: Child[]][]} entries */
export function definitions(entries) {
  const rows = entries.map(([name, content]) =>
    html("div", {}, html("dt", {}, html("code", {}, name)), html("dd", {}, ...content)),
  );
  return html("dl", {}, ...rows);
}

/**
 * @param {Schema} schema
 * @returns {Child[]}
 */
export function describeSchema(schema, isRequired = false) {
  const facts = [
    isRequired && "required",
    schema.minimum !== undefined && `from ${schema.minimum}`,
    schema.maximum !== undefined && `up to ${schema.maximum}`,
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
  ].flatMap((fact) => (fact ? [[fact]] : []));
  const summary = html("p", { class: "note" }, ...join([typeOf(schema), ...facts], ", "));
  return [...prose(schema.description), summary, ...fieldsOf(schema)];
}

/**
 * @param {Schema} schema
 * @returns {Child[]}
 */
function fieldsOf({ properties, required = [], items, allOf = [], oneOf = [] }) {
  const nested = [...allOf, ...oneOf, ...(items ? [items] : [])].flatMap(fieldsOf);
  if (!properties) return nested;
  const fields = Object.entries(properties);
  return [
    definitions(
      fields.map(([name, field]) => [name, describeSchema(field, required.includes(name))]),
    ),
    ...nested,
  ];
}

/**
 * @param {Schema} schema
 * @returns {Child[]}
 */
function typeOf(schema) {
  const name = schema.$ref?.split("/").at(-1);
  const values = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  const choices = schema.oneOf ?? schema.anyOf;
  if (name) return [html("a", { href: `#${name}` }, name)];
  if (values) return [values.map((value) => JSON.stringify(value)).join(" or ")];
  if (schema.items) return ["[", ...typeOf(schema.items), ", …]"];
  if (schema.allOf) return join(schema.allOf.map(typeOf), " with ");
  if (choices) return join(choices.map(typeOf), " or ");
  return [[schema.type ?? []].flat().join(" or ")];
}

/**
 * @param {Child[][]} phrases
 * @param {string} separator
 */
function join(phrases, separator) {
  const spoken = phrases.filter((phrase) => phrase.some((part) => part !== ""));
  return spoken.flatMap((phrase, i) => (i === 0 ? phrase : [separator, ...phrase]));
}
