// Calls the server, and holds each exchange against api/openapi.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

// The schemas of replies are open, so that a new field breaks no client. Here they are closed, so
// that every field must be described.
export const spec = JSON.parse(readFileSync("api/openapi.json", "utf8"), (_, value) =>
  value?.properties ? { additionalProperties: false, ...value } : value,
);
const ajv = new Ajv({ allowUnionTypes: true, validateFormats: false, keywords: ["components"] });

export function resolved(object) {
  const [, ...keys] = object.$ref?.split("/") ?? [];
  return keys.length ? keys.reduce((parent, key) => parent[key], spec) : object;
}

export const linesOf = (text) => text.trimEnd().split("\n").map(JSON.parse);

const validators = new Map();

export function assertValid(schema, value) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile({ ...schema, components: spec.components }));
  const validate = validators.get(schema);
  assert.ok(validate(value), `${JSON.stringify(value)}\n${JSON.stringify(validate.errors)}`);
}

/**
 * Gets, or posts a plain object as JSON and any other body as it is. The reply must be one that the
 * operation describes, and so must a request that succeeded.
 */
export async function call(server, address, body, headers = {}) {
  const { pathname: path, searchParams } = new URL(address, server.url);
  const method = body === undefined ? "get" : "post";
  const operation = spec.paths[path][method];
  const parameters = operation.parameters?.map((parameter) => resolved(parameter).name) ?? [];
  for (const name of searchParams.keys()) assert.ok(parameters.includes(name), `no ${name}`);
  const isJson = body?.constructor === Object;
  const response = await fetch(server.url + address, {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : body,
  });
  const { status } = response;
  const text = await response.text();
  assert.ok(operation.responses[status], `${path} describes no ${status}: ${text}`);
  const described = resolved(operation.responses[status]);
  for (const name in described.headers) assert.ok(response.headers.has(name), `no ${name}`);
  if (!described.content) return { status, headers: response.headers };

  const [type] = response.headers.get("Content-Type").split(";");
  assert.ok(described.content[type], `${path} describes no ${status} in ${type}`);
  const { schema, examples } = described.content[type];
  const value = /[/+]json$/.test(type) ? JSON.parse(text) : text;
  assertValid(schema, value);
  const lines = schema.contentSchema && linesOf(text);
  if (lines) assertValid(schema.contentSchema, lines);
  if (isJson && response.ok)
    assertValid(operation.requestBody.content["application/json"].schema, body);
  return { status, headers: response.headers, type, value, lines, examples };
}
