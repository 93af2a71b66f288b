// A JSON Schema, for people to read.

/** @import { Child } from "./dom.js" */
/** @import { Schema } from "./openapi.js" */
import { html } from "./dom.js";

/**
 * Of Markdown, the descriptions need only `code`.
 * @param {string} [text]
 */
export function prose(text) {
  const parts = text?.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  return parts ? html("p", {}, ...parts) : "";
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function fold(title, ...content) {
  return html("details", {}, html("summary", {}, title), html("div", {}, ...content));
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
export function describeField(schema, isRequired = false) {
  const facts = [
    typeOf(schema),
    schema.minimum !== undefined && `from ${schema.minimum}`,
    schema.maximum !== undefined && `up to ${schema.maximum}`,
    isRequired && "required",
  ];
  const summary = html("p", { class: "note" }, facts.filter(Boolean).join(", "));
  return [prose(schema.description), summary, ...describeObjects(schema)];
}

/**
 * A fold of fields for each kind of object that a schema allows.
 * @param {Schema} schema
 * @returns {Child[]}
 */
export function describeObjects(schema) {
  const { properties, required = [], oneOf, anyOf, items, contentSchema } = schema;
  if (!properties)
    return [oneOf ?? anyOf ?? items ?? contentSchema ?? []].flat().flatMap(describeObjects);
  const status = properties.status?.const;
  const fields = Object.entries(properties);
  const telling = required.length > 0 ? required : [...Object.keys(properties).slice(0, 3), "…"];
  return [
    fold(
      status ? `JSON with status "${status}"` : `JSON with ${telling.join(", ")}`,
      definitions(
        fields.map(([name, field]) => [name, describeField(field, required.includes(name))]),
      ),
    ),
  ];
}

/**
 * @param {Schema} schema
 * @returns {string}
 */
function typeOf(schema) {
  const values = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  const choices = schema.oneOf ?? schema.anyOf;
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (choices) return choices.map(typeOf).join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  if (schema.items) return `[${typeOf(schema.items)}, …]`;
  return [schema.type].flat().join(" | ");
}
