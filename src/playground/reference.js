// Renders the OpenAPI file as a page, with a card for each endpoint.

/** @import { Body, Operation } from "./openapi.js" */
import { curl } from "./api.js";
import { byId, copyOnClick, html } from "./dom.js";
import { loadOpenApi } from "./openapi.js";
import { definitions, describeField, describeObjects, fold, prose } from "./reference-schema.js";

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
