// Puzzles to start from, and the dialog that shows them.

/** @import { State } from "./types.js" */
/** @import { Kind } from "./store.js" */
import { byId, html, svg } from "./dom.js";
import { GarageScene } from "./garage-scene.js";
import { readLink } from "./link.js";
import { LotScene } from "./lot-scene.js";
import { kind } from "./store.js";

/**
 * Each is the query of its link. The first of a tab is the one that a visitor sees.
 * @type {Record<Kind, {name: string, moves: number, link: string}[]>}
 */
export const EXAMPLES = {
  lot: [
    { name: "School run", moves: 12, link: "board=.EE..D/.FFCCD/AAH..D/..H.JJ/KKHGBB/...GII" },
    { name: "First lesson", moves: 5, link: "board=.C..D/.CBBD/AAHG./E.HG./EFF.." },
    {
      name: "Back alley",
      moves: 15,
      link: "board=CCA.x/F.A../F.DD./IIGG./JJ.EE/BBHHL/..KKL&exit=down",
    },
    { name: "Roadworks", moves: 18, link: "board=C.FF.x/C.JKKL/AAJE.L/BBGEDD/.xG.HH/.III.." },
    {
      name: "Ferry deck",
      moves: 28,
      link: "board=QQYYFZZ./...EFUUU/HH.ER.MW/AA.ER.MW/.PVVKKMB/NP.SSTTB/NDDLLGGI/NOOJJCCI",
    },
    { name: "Gridlock", moves: 35, link: "board=H.IICC/H.BEEE/AAB.KJ/.GG.KJ/FFFLKD/...L.D" },
  ],
  garage: [
    {
      name: "Valet lot",
      moves: 9,
      link: "initial=A,B,C,D,E,F,G,%23,H,I,J,K,M,0,0,L,N,%23,O,0,P,Q,R,S,0&cols=5&retrieve=B,L&exits=14&drive=1",
    },
    {
      name: "15-puzzle",
      moves: 34,
      link: "initial=2,5,7,3,13,0,11,4,1,9,15,8,10,14,12,6&cols=4&final=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,0",
    },
    { name: "Seven bays", moves: 6, link: "initial=D,F,0,A,E,C,B&final=A,B,C,D,E,F,0" },
    {
      name: "Robot deck",
      moves: 20,
      link: "initial=A,B,C,D,E,F,G,H,I,J,K,L,M,0,N,O,P,Q,0,0&cols=5&retrieve=A&exits=19",
    },
    {
      name: "Hardest of eight",
      moves: 31,
      link: "initial=8,6,7,2,5,4,3,0,1&cols=3&final=1,2,3,4,5,6,7,8,0",
    },
    {
      name: "Taxis first",
      moves: 11,
      link: "initial=van,bus,van,0,bus,%23,0,van,taxi,van,taxi,taxi&cols=4&final=taxi,taxi,taxi,*,*,%23,*,*,*,*,*,*&drive=1",
    },
  ],
};

/** @param {(state: State) => void} open */
export async function chooseExample(open) {
  const tab = kind;
  const choices = await Promise.all(EXAMPLES[tab].map((example) => drawChoice(example, open)));
  if (kind !== tab) return;
  byId("example-list", HTMLElement).replaceChildren(...choices);
  byId("examples", HTMLDialogElement).showModal();
}

/**
 * @param {(typeof EXAMPLES.lot)[number]} example
 * @param {(state: State) => void} open
 */
async function drawChoice({ name, moves, link }, open) {
  const Scene = kind === "lot" ? LotScene : GarageScene;
  const read = await readLink(kind, new URLSearchParams(link));
  if (!("state" in read)) return html("p", {}, `${name}: ${read.problem.title}`);
  const picture = svg("svg", { class: "scene", "aria-hidden": "true" });
  new Scene(picture).draw(read.state.puzzle);
  const caption = html("small", { class: "note" }, `${moves} moves`);
  const button = html("button", {}, picture, name, caption);
  button.addEventListener("click", () => open(read.state));
  return button;
}
