// The server's OpenAPI file, with each reference replaced by what it refers to.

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

/**
 * @returns {Promise<{info: {description: string}, paths: Record<string, Record<string, Operation>>}>}
 */
export async function loadOpenApi() {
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
