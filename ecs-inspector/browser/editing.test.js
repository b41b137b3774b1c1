// The page changes what the user chose, once, and nothing else.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  eachOnTheTanks,
  enter,
  eventually,
  field,
  go,
  hasFocus,
  pause,
  region,
  select,
  settle,
  updates,
} from "./harness.js";

const open = eachOnTheTanks();

/** Pauses the game and opens one of its cast. `of` reads a component of that one from the game. */
async function opened(role) {
  const { page, game } = open;
  const cast = await game.tell("cast");
  await pause(page);
  await select(page, cast[role]);
  const of = async (name) => (await game.state()).components[name]?.[cast[role]];
  return {
    page,
    game,
    cast,
    of,
    becomes: (name, value) => eventually(async () => assert.deepEqual(await of(name), value)),
  };
}

const patrol = (stops, rest = 2.5) => ({ Patrol: { stops, rest } });

test("text with a misspelt field or too large a number is refused with its place", async () => {
  const { page, game } = await opened("tank");
  const checksum = await game.tell("checksum");
  await button(page, "Edit space.Pose as text").click();
  for (const [text, cause] of [
    ["(postion: (3.0, 4.0), facing: (1.0, 0.0))", /line 1, column \d+: unknown field `postion`/],
    ["(position: (3.0, 4.0),\nfacing: (1e99, 0.0))", /line 2, column \d+: 1e99 does not fit/],
  ]) {
    await field(page, "space.Pose as text").fill(text);
    await button(page, "Apply").click();
    await region(page, "space.Pose").getByText(cause).waitFor();
  }
  assert.equal(await game.tell("checksum"), checksum);
});

/** A double-click whose second click comes after the page has changed. A real one's would depend on the time. */
async function clickTwice(page, name) {
  await button(page, name).hover();
  const box = await button(page, name).boundingBox();
  await button(page, name).click();
  await updates(page);
  await page.evaluate(({ x, y, width, height }) => {
    const under = document.elementFromPoint(x + width / 2, y + height / 2);
    under.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 2 }));
  }, box);
}

test("a double-click removes, deletes or duplicates once", async () => {
  const { page, game, of } = await opened("pedlar");
  await clickTwice(page, "Delete Order Patrol stops 0");
  await clickTwice(page, "Remove Skin");
  await settle(page);
  assert.deepEqual(await of("Order"), patrol([20, 30, 40]));
  assert.deepEqual([await of("Skin"), await of("Drift")], [undefined, [1, 2]]);
  await clickTwice(page, "Duplicate");
  await settle(page);
  assert.equal(Object.keys((await game.state()).components.Fuse).length, 2);
});

test("what is typed lands on its item when another is deleted", async () => {
  const { page, game, of, becomes } = await opened("pedlar");
  await field(page, "Order Patrol stops 2").fill("33");
  await button(page, "Delete Order Patrol stops 0").click();
  await page.keyboard.press("Enter");
  await settle(page);
  assert.deepEqual(await of("Order"), patrol([20, 33, 40]));

  await button(page, "3 items").click();
  await field(page, "Order Patrol stops 1").fill("34");
  await game.tell("move on");
  await page.getByText("changed in the game").waitFor();
  await page.keyboard.press("Enter");
  await becomes("Order", patrol([34, 40]));
});

test("Tab goes on within a new item, but not into another that has taken its place", async () => {
  const { page, game } = open;
  const map = async () => (await game.state()).resources.Map;
  const typeTwo = async (item, shown) => {
    await field(page, `Map ${item} 0`).fill("7");
    await page.keyboard.press("Tab");
    await eventually(async () => assert.equal(await field(page, `Map ${item} 0`).inputValue(), shown));
    await updates(page);
    await page.keyboard.type("8\n");
  };
  await pause(page);
  await go(page, "Resources");
  await button(page, "Add an item to Map route").click();
  await typeTwo("route 1", "7");
  await eventually(async () => assert.equal(`${(await map()).route}`, "1,2,7,8"));

  // A set sorts itself.
  await typeTwo("known 0", "3");
  await region(page, "Map").getByText("has moved").waitFor();
  await button(page, "Add an item to Map known").click();
  await region(page, "Map").getByText("as in a set").waitFor();
  assert.equal(`${(await map()).known}`, "3,4,7,2");
});

test("Enter opens the handle that was just pasted", async () => {
  const { page, game } = open;
  const { pedlar } = await game.tell("cast");
  await field(page, "Handle").evaluate((box, handle) => {
    box.value = handle;
    box.dispatchEvent(new Event("input"));
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  }, pedlar);
  assert.equal(await page.locator(".detail h2").textContent(), pedlar);
});

test("an arrow key on a chooser waits for Enter", async () => {
  const { page, of, becomes } = await opened("pedlar");
  const chooser = page.getByRole("combobox", { name: "Order Patrol rest", exact: true });
  await chooser.press("ArrowUp");
  await page.getByText("Enter confirms").waitFor();
  await chooser.press("Tab");
  await settle(page);
  assert.deepEqual([await of("Order"), await chooser.inputValue()], [patrol([10, 20, 30, 40]), "Some"]);

  await chooser.press("ArrowUp");
  await chooser.press("Enter");
  await becomes("Order", patrol([10, 20, 30, 40], null));
  await field(page, "Order Patrol rest Some").waitFor({ state: "detached" });
  assert.ok(await hasFocus(chooser));

  const order = page.getByRole("combobox", { name: "Order", exact: true });
  await order.selectOption("Wait");
  await becomes("Order", "Wait");
  await order.selectOption("Patrol");
  await becomes("Order", patrol([], null));
});

test("a map's entries are edited and deleted", async () => {
  const { page, cast, becomes } = await opened("pedlar");
  await enter(field(page, "Prices bread"), "4");
  await button(page, `Delete Prices ${cast.markup}`).click();
  await becomes("Prices", { bread: 4 });
});

test("a dead handle is refused, and one that dies is marked", async () => {
  const { page, game, cast, of } = await opened("banner");
  await enter(field(page, "Flag rival Some"), "9999v7");
  await region(page, "Flag").getByText("entity 9999v7 is dead").waitFor();
  assert.deepEqual(await of("Flag"), { rival: cast.idler });
  await page.keyboard.press("Escape");
  await game.tell("dismiss");
  await region(page, "Flag").getByText("dead", { exact: true }).waitFor();
  assert.equal(await region(page, "Flag").getByRole("link").count(), 0);

  const rival = page.getByRole("combobox", { name: "Flag rival" });
  await rival.selectOption("None");
  await field(page, "Flag rival Some").waitFor({ state: "detached" });
  await rival.selectOption("Some");
  await region(page, "Flag").getByText("unset").waitFor();
});

test("a field that serde skips is reset only if the user insists", async () => {
  const { page, game, becomes } = await opened("pedlar");
  await enter(field(page, "Skin scale"), "2");
  await region(page, "Skin").getByText("serde skips").waitFor();
  assert.equal(await game.tell("texture"), 42);
  await button(page, "Edit anyway").click();
  await becomes("Skin", { scale: 2 });
});

test("a hook that panics is reported, and the page goes on", async () => {
  const { page, becomes } = await opened("pedlar");
  await enter(field(page, "Fuse"), "0");
  await region(page, "Fuse").getByText("the fuse is too short").waitFor();
  await enter(field(page, "Fuse"), "5");
  await becomes("Fuse", 5);
});

test("a Split component is edited, written as text, removed and added", async () => {
  const { page, becomes } = await opened("pedlar");
  await enter(field(page, "Drift 1"), "7");
  await becomes("Drift", [1, 7]);
  await button(page, "Edit Drift as text").click();
  await field(page, "Drift as text").fill("((3, 4))");
  await button(page, "Apply").click();
  await becomes("Drift", [3, 4]);
  await button(page, "Remove Drift").click();
  await becomes("Drift", undefined);
  await page.getByLabel("Component to add").selectOption("Drift");
  await enter(field(page, "Its value"), "((5, 6))");
  await becomes("Drift", [5, 6]);
});

test("leaving a field sends it, and after that or Enter it is live", async () => {
  const { page } = open;
  await go(page, "Resources");
  const steps = field(page, "rules.Steps");
  const passes = (least) => eventually(async () => assert.ok(Number(await steps.inputValue()) > least));
  for (const [number, leave] of [
    [100_000, () => steps.press("Tab")],
    [200_000, () => page.getByRole("heading", { level: 1 }).click()],
    [300_000, () => steps.press("Enter")],
  ]) {
    await steps.fill(`${number}`);
    await leave();
    await passes(number);
  }
  assert.ok(await hasFocus(steps));

  await steps.fill("many");
  await steps.press("Tab");
  await page.getByText("`many` is no").waitFor();
  await passes(300_000);
});

test("a notice speaks of the page, is dismissed, and goes with its cause", async () => {
  const { page, game, cast } = await opened("banner");
  const alert = page.getByRole("alert");
  await button(page, "Duplicate").click();
  assert.equal(await alert.textContent(), "`Flag` is full: it holds 1; remove it from another entity first");
  await button(page, "Dismiss").click();
  assert.equal(await alert.count(), 0);

  await game.tell("destroy");
  await page.getByText("No live entity has this handle").waitFor();
  await button(page, "Disable").click();
  assert.equal(await alert.textContent(), `entity ${cast.banner} is dead`);
  await select(page, cast.tank);
  await updates(page);
  assert.equal(await alert.count(), 0);

  // Its field has left the screen by the time the game refuses.
  await field(page, "rules.Health").fill("-1");
  await go(page, "Time");
  const notice = page.locator("#notice");
  await notice.getByText("`-1` is no u32").waitFor();
  const main = await page.locator("main").boundingBox();
  assert.ok((await notice.boundingBox()).y >= main.y + main.height - 1);
});
