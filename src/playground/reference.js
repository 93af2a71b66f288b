// Renders /openapi.json as a page: a card for each endpoint, then one for each schema.

/** @import { Child } from "./dom.js" */
/** @import { Schema } from "./reference-schema.js" */
import { byId, html } from "./dom.js";
import { definitions, describeSchema, prose } from "./reference-schema.js";

/** @typedef {{schema?: Schema, example?: unknown, examples?: Record<string, {value: unknown}>}} Media */
/** @typedef {{$ref?: string, description?: string, content?: Record<string, Media>}} Body */
/** @typedef {{$ref?: string, name: string, description?: string, schema: Schema}} Parameter */

/**
 * @typedef {object} Operation
 * @property {string} summary
 * @property {string} [description]
 * @property {Parameter[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 */

/**
 * @typedef {object} OpenApi
 * @property {{description: string}} info
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas: Record<string, Schema>} & Record<string, Record<string, object>>} components
 */

/** @type {OpenApi} */
const api = await (await fetch("../openapi.json")).json();

/**
 * @template {{$ref?: string}} T
 * @param {T} part
 * @returns {T}
 */
function resolve(part) {
  if (!part.$ref) return part;
  const [kind, name] = part.$ref.split("/").slice(-2);
  return { ...api.components[kind][name], ...part };
}

/**
 * @param {Body} body
 * @returns {Child[]}
 */
function describeBody(body) {
  const { description, content = {} } = resolve(body);
  const forms = Object.entries(content).flatMap(
    ([type, { schema = {}, example, examples = {} }]) => {
      const samples = [
        example ?? [],
        ...Object.values(examples).map(({ value }) => [value]),
      ].flat();
      const texts = samples.map((value) =>
        typeof value === "string" ? value : JSON.stringify(value),
      );
      return [
        html("p", {}, html("code", {}, type)),
        ...describeSchema(schema),
        ...texts.map((text) => html("pre", {}, text)),
      ];
    },
  );
  return [...prose(description), ...forms];
}

/** @param {Operation} operation */
function describeOperation({ summary, description, parameters = [], requestBody, responses }) {
  const query = definitions(
    parameters
      .map(resolve)
      .map((each) => [
        each.name,
        describeSchema({ ...each.schema, description: each.description }),
      ]),
  );
  const replies = definitions(
    Object.entries(responses).map(([status, body]) => [status, describeBody(body)]),
  );
  return [
    html("strong", {}, summary),
    ...prose(description),
    ...(requestBody ? [html("h3", {}, "Request"), ...describeBody(requestBody)] : []),
    ...(parameters.length > 0 ? [fold("Query parameters", query)] : []),
    fold("Replies", replies),
  ];
}

/**
 * @param {string} title
 * @param {Child} content
 */
function fold(title, content) {
  return html("details", {}, html("summary", {}, title), content);
}

/**
 * @param {string} id
 * @param {Child[]} title
 * @param {Child[]} content
 */
function addCard(id, title, content) {
  const card = html("section", { class: "card", id }, html("h2", {}, ...title), ...content);
  byId("reference", HTMLElement).append(card);
}

addCard("overview", ["Overview"], prose(api.info.description));
for (const [path, operations] of Object.entries(api.paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    const title = () => [html("span", { class: "method" }, method), " ", path];
    byId("contents", HTMLElement).append(html("a", { href: `#${method}${path}` }, ...title()));
    addCard(method + path, title(), describeOperation(operation));
  }
}
for (const [name, schema] of Object.entries(api.components.schemas)) {
  addCard(name, [name], describeSchema(schema));
}
document.getElementById(location.hash.slice(1))?.scrollIntoView();
