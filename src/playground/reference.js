// Renders the server's OpenAPI file as a page, with a card for each endpoint.

/** @import { Child } from "./dom.js" */
import { curl } from "./api.js";
import { byId, copyOnClick, html } from "./dom.js";

/**
 * @typedef {object} Schema
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema} [items]
 * @property {Schema[]} [prefixItems]
 * @property {Schema} [contentSchema]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 */

/** @typedef {{schema?: Schema, examples?: Record<string, {value: object | string}>}} Media */
/** @typedef {{description?: string, content?: Record<string, Media>}} Body */

/**
 * @typedef {object} Operation
 * @property {string} summary
 * @property {string} [description]
 * @property {{name: string, description?: string, schema: Schema}[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 */

const { info, paths } = await loadOpenApi();
const reference = byId("reference", HTMLElement);
reference.append(
  html("section", { class: "card" }, html("h2", {}, "Overview"), prose(info.description)),
);
for (const [path, operations] of Object.entries(paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    const id = method + path;
    const title = () => [html("span", { class: "method" }, method), " ", path];
    const content = describeOperation(path, operation);
    byId("contents", HTMLElement).append(html("a", { href: `#${id}` }, ...title()));
    reference.append(
      html("section", { class: "card", id }, html("h2", {}, ...title()), ...content),
    );
  }
}
document.getElementById(location.hash.slice(1))?.scrollIntoView();

/**
 * The file, with each reference replaced by what it refers to.
 * @returns {Promise<{info: {description: string}, paths: Record<string, Record<string, Operation>>}>}
 */
async function loadOpenApi() {
  const file = await (await fetch("../openapi.json")).json();
  /**
   * @param {string} _
   * @param {{$ref?: string} | null} part
   */
  const inline = (_, part) => {
    if (!part?.$ref) return part;
    const [kind, name] = part.$ref.split("/").slice(-2);
    return { ...file.components[kind][name], ...part };
  };
  return JSON.parse(JSON.stringify(file, inline));
}

/** @param {Body} body */
function describeBody({ description, content = {} }) {
  const forms = Object.values(content).flatMap(({ schema = {} }) => [
    ...(schema.properties ? [] : [prose(schema.description)]),
    ...describeObjects(schema),
  ]);
  return [prose(description), ...forms];
}

/** @param {Body} body */
function examplesOf({ content = {} }) {
  return Object.values(content).flatMap(({ examples = {} }) => Object.entries(examples));
}

/**
 * A request and its reply go by the same name.
 * @param {string} path
 * @param {Operation} operation
 */
function describeExamples(path, { requestBody = {}, responses }) {
  const replies = new Map(Object.values(responses).flatMap(examplesOf));
  return examplesOf(requestBody).map(([name, { value }], index) => {
    const reply = replies.get(name)?.value;
    const command = curl({ endpoint: path.slice(1), request: value });
    const copy = html("button", { "aria-label": `Copy the example ${name} of ${path}` }, "Copy");
    copyOnClick(copy, () => command);
    const example = fold(
      `Example: ${name}`,
      html("div", { class: "command" }, html("pre", { tabindex: 0 }, command), copy),
      html("pre", { tabindex: 0 }, typeof reply === "string" ? reply : JSON.stringify(reply)),
    );
    example.open = index === 0;
    return example;
  });
}

/** @param {Operation} operation */
function describeRequest({ requestBody, parameters = [] }) {
  if (!requestBody && parameters.length === 0) return [];
  const query = definitions(
    parameters.map(({ name, schema, description = schema.description }) => [
      name,
      describeField({ ...schema, description }),
    ]),
  );
  return [
    html("h3", {}, "Request"),
    ...describeBody(requestBody ?? {}),
    fold("Query parameters", query),
  ];
}

/**
 * @param {string} path
 * @param {Operation} operation
 */
function describeOperation(path, operation) {
  const replies = Object.entries(operation.responses);
  return [
    html("strong", {}, operation.summary),
    prose(operation.description),
    ...describeExamples(path, operation),
    ...describeRequest(operation),
    html("h3", {}, "Replies"),
    definitions(replies.map(([status, body]) => [status, describeBody(body)])),
  ];
}

/**
 * Of Markdown, the descriptions need only `code`.
 * @param {string} [text]
 */
function prose(text) {
  const parts = text?.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  return parts ? html("p", {}, ...parts) : "";
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
function fold(title, ...content) {
  return html("details", {}, html("summary", {}, title), html("div", {}, ...content));
}

/** @param {[name: string, content: Child[]][]} entries */
function definitions(entries) {
  const rows = entries.map(([name, content]) =>
    html("div", {}, html("dt", {}, html("code", {}, name)), html("dd", {}, ...content)),
  );
  return html("dl", {}, ...rows);
}

/**
 * @param {Schema} schema
 * @returns {Child[]}
 */
function describeField(schema, isRequired = false) {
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
function describeObjects(schema) {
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
