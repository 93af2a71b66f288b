// A request as a command for any POSIX shell.

const LONGEST_ARGUMENT = 30_000; // characters; Linux takes 128 KiB

/** @param {{url: string, body: string}} request */
export function curl({ url, body }) {
  return body.length > LONGEST_ARGUMENT
    ? `printf %s ${quote(body)} | curl ${quote(url)} --data-binary @-`
    : `curl ${quote(url)} \\\n  -d ${quote(body)}`;
}

/**
 * Between single quotes, a shell gives a meaning to nothing but the quote itself.
 * @param {string} text
 */
function quote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
