import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  eachOnTheTanks,
  eventually,
  field,
  go,
  launchWithProfile,
  PATIENCE,
  pause,
  select,
  start,
  updates,
} from "./harness.js";

const sameToken = { ECS_INSPECTOR_TOKEN: "kept0between0runs" };
const open = eachOnTheTanks(sameToken);

test("updates keep the selection, the scroll position and a half-typed value", async () => {
  const { page, game } = open;
  await button(page, "Has Name").click();
  await page.getByText("501 entities").waitFor();
  const list = page.getByRole("listbox");
  await list.evaluate((element) => element.scrollTo(0, 5000));
  const row = page.getByRole("option", { name: /crate 190 / });
  await row.click();
  await field(page, "Name").fill("half");
  const frame = await page.locator("#frame").textContent();

  await updates(page);
  await page.keyboard.type("-typed");
  await updates(page);
  assert.notEqual(await page.locator("#frame").textContent(), frame);
  assert.equal(await field(page, "Name").inputValue(), "half-typed");
  assert.equal(await row.getAttribute("aria-selected"), "true");
  assert.ok(!Object.values((await game.state()).components.Name).includes("half-typed"));
  await field(page, "Name").press("Escape");
  assert.equal(await field(page, "Name").inputValue(), "crate 190");

  await go(page, "Systems");
  await updates(page);
  await go(page, "Entities");
  await updates(page);
  assert.equal(await list.evaluate((element) => element.scrollTop), 5000);
});

test("a changing value is live until it has the focus", async () => {
  const { page } = open;
  await page.getByRole("link", { name: "Resources" }).click();
  const steps = field(page, "rules.Steps");
  const first = await steps.inputValue();
  await eventually(async () => assert.notEqual(await steps.inputValue(), first));
  await steps.focus();
  const held = await steps.inputValue();
  await updates(page);
  assert.equal(await steps.inputValue(), held);
});

test("typing outlasts its component and its entity", async () => {
  const { page, game } = open;
  const { banner } = await game.tell("cast");
  await select(page, banner);
  await field(page, "Name").fill("half");
  await game.tell("strip");
  await page.getByText("changed in the game").waitFor();
  await game.tell("destroy");
  await page.getByText("No live entity has this handle").waitFor();
  await page.keyboard.type("-typed");
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: "Name" }).getByText(`entity ${banner} is dead`).waitFor();
  assert.equal(await field(page, "Name").inputValue(), "half-typed");
});

test("a notice shows while the game hangs or is gone, and clears when it is back", async () => {
  const { page } = open;
  const notice = page.locator("#notice");
  const cleared = () => eventually(async () => assert.equal(await notice.textContent(), ""));
  const { port } = new URL(open.game.url);
  await open.game.tell("hang");
  await notice.getByText("is not answering").waitFor();
  await open.game.tell("go on");
  await cleared();

  await open.game.stop();
  await notice.getByText("open the new address").waitFor();
  open.game = await start("browser_game", [port]);
  await notice.getByText("wrong token").waitFor();
  await open.game.stop();
  open.game = await start("browser_game", [port], sameToken);
  await cleared();
  await pause(page);

  // This run has a fixed port too, so the next will answer.
  await open.game.stop();
  await notice.getByText("The page carries on when it is back").waitFor();
  await notice.getByRole("button", { name: "Dismiss" }).click();
  await cleared();
});

test("closing the page resumes a paused game", async () => {
  const { page, game } = open;
  await pause(page);
  const paused = await game.tell("checksum");
  await page.close();
  await eventually(async () => assert.notEqual(await game.tell("checksum"), paused));
});

test("any number of tabs work, and the pause outlasts the first", async () => {
  const { page, context, game } = open;
  await pause(page);
  const paused = await game.tell("checksum");
  let tab;
  for (let opened = 0; opened < 7; opened++) {
    tab = await context.newPage();
    await tab.goto(page.url());
    await button(tab, "Resume").waitFor();
  }
  // Like tabs in the background, they stop asking.
  for (const other of context.pages()) {
    await other.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  }
  await page.close();
  await tab.waitForTimeout(4500);
  assert.equal(await game.tell("checksum"), paused);
  await button(tab, "Resume").click();
  await eventually(async () => assert.notEqual(await game.tell("checksum"), paused));
});

test("the token leaves the address, and a reload keeps the selection, filters and scroll", async () => {
  const { page } = open;
  assert.doesNotMatch(page.url(), /token/);
  await button(page, "Has Name").click();
  await page.getByText("501 entities").waitFor();
  const list = page.getByRole("listbox");
  await page.getByRole("option", { name: /crate 3 / }).click();
  await list.evaluate((element) => element.scrollTo(0, 5000));
  await page.getByRole("option", { name: /crate 190 / }).waitFor();
  await go(page, "Storages");

  await page.reload();
  await go(page, "Entities");
  await page.getByRole("option", { name: /crate 190 / }).waitFor();
  await page.getByText("501 entities").waitFor();
  assert.equal(await field(page, "Name").inputValue(), "crate 3");
  assert.equal(await list.evaluate((element) => element.scrollTop), 5000);
  const visited = await page.evaluate(() => globalThis.navigation?.entries().map(({ url }) => url) ?? [location.href]);
  assert.doesNotMatch(visited.join(), /token/);
});

test("the browser's history does not list the token", async (context) => {
  const browser = await launchWithProfile();
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto(open.game.url);
  await page.getByRole("listbox").waitFor();
  await page.goto("chrome://history");
  const links = page.locator("history-item a#link");
  await links.first().waitFor();
  assert.deepEqual(await links.evaluateAll((all) => all.map(({ search }) => search)), [""]);
});
