// Links as the released pages wrote them. People have shared these, so none may ever change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, parks, server, shows, visit } from "./visit.js";

const LOTS = [
  {
    link: "board=.EE..D/.FFCCD/AAH..D/..H.JJ/KKHGBB/...GII&target=A",
    cars: "ABCDEFGHIJK",
    target: "A",
    moves: "12",
  },
  {
    link: "board=CCA.x/F.A../F.DD./IIGG./JJ.EE/BBHHL/..KKL&target=A&exit=down",
    cars: "ACDEFGHIJKLB",
    target: "A",
    moves: "15",
  },
  { link: "board=...K/RR.K/vv../AA..&target=R", cars: "AKRv", target: "R", moves: "2" },
  { link: "board=..B./AAB./..../....", cars: "AB", target: "A", moves: "2" },
  { link: "board=xxxx/xxAA/xxxx&target=A", cars: "A", target: "A", moves: "0" },
  { link: "board=B/B/.&target=B&exit=down", cars: "B", target: "B", moves: "1" },
  {
    link: "board=%7B%22rows%22%3A2,%22cols%22%3A4,%22walls%22%3A%5B%5B1,0%5D%5D,%22cars%22%3A%5B%7B%22id%22%3A%22red+van%22,%22row%22%3A0,%22col%22%3A0,%22length%22%3A2,%22orientation%22%3A%22horizontal%22%7D,%7B%22id%22%3A%227%22,%22row%22%3A0,%22col%22%3A2,%22length%22%3A1,%22orientation%22%3A%22vertical%22%7D%5D,%22target%22%3A%22red+van%22,%22goal%22%3A%5B0,3%5D%7D",
    cars: ["7", "red van"],
    target: "red van",
    moves: "2",
  },
];

const GARAGES = [
  { link: "initial=D,F,0,A,E,C,B&final=A,B,C,D,E,F,0", start: "D F . A E C B", moves: "6" },
  { link: "initial=1,2,0&final=0,1,2", start: "1 2 .", moves: "2" },
  {
    link: "initial=van+cab+.&final=%5B%22cab%22,%22van%22,null%5D",
    start: "van cab .",
    moves: "3",
  },
  {
    link: "initial=red+van,a/b,%23,*,0&final=0,a/b,%23,*,red+van",
    start: ["red van", "a/b", "#", "*", "."],
    moves: "1",
  },
];

test("released links to lots open whole, and so do the links made from them", async (t) => {
  const page = await visit(t);
  for (const { link, cars, target, moves } of LOTS) {
    for (const address of [() => `${server.url}/#lot?${link}`, () => copied(page, "Copy link")]) {
      await openAfresh(page, await address());
      await shows(page, "#optimum", moves);
      await page.getByRole("slider", { name: `Target car ${target}` }).waitFor();
      const ids = await page.locator("#board .car title").allTextContents();
      assert.deepEqual(ids.sort(), [...cars].sort());
    }
  }
});

test("released links to garages open whole, and so do the links made from them", async (t) => {
  const page = await visit(t);
  for (const { link, start, moves } of GARAGES) {
    for (const address of [
      () => `${server.url}/#garage?${link}`,
      () => copied(page, "Copy link"),
    ]) {
      await openAfresh(page, await address());
      await parks(page, start);
      await shows(page, "#optimum", moves);
    }
  }
});

/** As another visitor would, with nothing remembered. */
async function openAfresh(page, address) {
  await page.goto(`${server.url}/playground/icon.svg`);
  await page.evaluate(() => sessionStorage.clear());
  await page.goto(address);
}
