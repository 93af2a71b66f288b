// Runs each command in the `console` blocks of the manual, and follows each of its links.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { startServer } from "../support/server.js";

const SHOWN_ADDRESS = /(localhost|127\.0\.0\.1):8080/g;
// It goes on past a line's end inside quotes, and after a backslash or a pipe.
const COMMAND = /^(?:'[^']*'|"(?:\\.|[^"\\])*"|\\[^]|\|\s*|[^\n])*/;
// Three dots on their own; those inside a board's row are cells.
const ELLIPSIS = /"\.\.\."|(?<![^\s,:[{])\.\.\.(?![^\s,"\]}])/;

function examplesIn(page) {
  const blocks = [...readFileSync(page, "utf8").matchAll(/^```console\n([^]*?)^```/gm)];
  return blocks
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((text) => {
      const [command] = text.match(COMMAND);
      return { command, shown: text.slice(command.length) };
    });
}

/** Drops the white space that a page is free to change. */
function normalised(text) {
  const trimmed = text.replace(/[ \r]+$/gm, "").trim();
  return /^[[{]/.test(trimmed) ? trimmed.replace(/("(?:\\.|[^"\\])*")|\s+/g, "$1") : trimmed;
}

function matches(printed, shown) {
  const pieces = normalised(shown).split(ELLIPSIS);
  const pattern = pieces.map((piece) => piece.replace(/[^\w\s]/g, "\\$&")).join("[^]*");
  return new RegExp(`^${pattern}$`).test(normalised(printed));
}

test("only layout and an ellipsis may differ from the real output", () => {
  assert.ok(matches('{"a":[1,2,3],"b":"x y"}', '{"a": [1, ...],\n "b": "x y"}'));
  assert.ok(!matches('{"b":"x y"}', '{"b": "xy"}'));
  assert.ok(!matches('{"board":"AAB/CCB"}', '{"board": "AAB/..."}'));
  assert.ok(!matches("one\ntwo", "one"));
  assert.ok(examplesIn("README.md").length > 0);
});

const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs").map((name) => `docs/${name}`),
].filter((name) => name.endsWith(".md"));
const proseOf = (page) => readFileSync(page, "utf8").replace(/^```[^]*?^```/gm, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsIn(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm);
  return headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test("every link within the project leads to a file, and to a heading if it names one", () => {
  const broken = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const file = path ? join(dirname(page), path) : page;
        return !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

for (const page of pages) {
  test(page, async (t) => {
    const server = await startServer();
    const cwd = mkdtempSync(join(tmpdir(), "unpark-"));
    const env = { ...process.env, PATH: `${dirname(process.env.UNPARK)}:${process.env.PATH}` };
    t.after(() => server.stop());
    t.after(() => rmSync(cwd, { recursive: true }));

    for (const { command, shown } of examplesIn(page)) {
      await t.test(command.split("\n")[0], async () => {
        const script = command.replace(SHOWN_ADDRESS, new URL(server.url).host);
        const { stdout } = await promisify(execFile)("bash", ["-ec", script], { cwd, env });
        assert.ok(matches(stdout, shown), `${page} shows${shown}but the command prints\n${stdout}`);
      });
    }
  });
}
