import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eachOnTheTanks, enter, eventually, field, pause, region, select, updates } from "./harness.js";

const open = eachOnTheTanks();

const listed = (page) => page.locator(".row .handle").allTextContents();
const bySlot = (handles) => handles.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));

test("the list is filtered by components had and lacked, by tag and by handle", async () => {
  const { page, game } = open;
  const { idler, banner, markup } = await game.tell("cast");
  await pause(page);
  const { components } = await game.state();

  await button(page, "Has rules.Player").click();
  await eventually(async () => assert.deepEqual(await listed(page), bySlot(Object.keys(components["rules.Player"]))));
  await button(page, "Lacks rules.Bot").click();
  await eventually(async () => assert.deepEqual(await listed(page), [idler]));
  await button(page, "Has Flag").click();
  await page.getByText("No entity matches").waitFor();

  await button(page, "Clear filters").first().click();
  await page.getByRole("combobox", { name: "Tag" }).fill(markup);
  await eventually(async () => assert.deepEqual(await listed(page), [banner]));
  await field(page, "Handle").fill("tank");
  await page.getByRole("alert").getByText("`tank` is no handle").waitFor();
});

test("a tree leads to a turret, and handles are links", async () => {
  const { page, game } = open;
  const { tank, idler, banner } = await game.tell("cast");
  await pause(page);
  const [turret] = (await game.state()).relations["space.ChildOf"][tank];

  await page.getByRole("button", { name: /ChildOf/ }).click();
  await page.getByRole("treeitem", { name: new RegExp(`^${tank}`) }).click();
  await page.keyboard.press("ArrowRight");
  await page.getByRole("treeitem", { name: new RegExp(`^${turret}`), level: 2 }).click();
  await page.getByRole("heading", { name: turret }).waitFor();
  await page.getByRole("link", { name: tank, exact: true }).click();
  await page.getByRole("heading", { name: tank }).waitFor();

  await select(page, banner);
  await page.getByRole("region", { name: "Sprite" }).getByText("transient").waitFor();
  await page.getByRole("link", { name: `Go to ${idler}` }).click();
  await page.getByRole("region", { name: "rules.Player" }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: banner }).waitFor();
});

test("a value is edited, and a component added and removed", async () => {
  const { page, game } = open;
  const { tank } = await game.tell("cast");
  const of = async (name) => (await game.state()).components[name][tank];
  await pause(page);
  await select(page, tank);
  const pose = await of("space.Pose");

  await enter(field(page, "rules.Health"), "77");
  await eventually(async () => assert.equal(await of("rules.Health"), 77));
  await enter(page.getByRole("textbox", { name: /^space.Pose position/ }).first(), "1.5");
  await eventually(async () => assert.equal(Object.values((await of("space.Pose")).position)[0], 1.5));
  assert.deepEqual((await of("space.Pose")).facing, pose.facing);

  await page.getByLabel("Component to add").selectOption("Name");
  await enter(field(page, "Its value"), '("Ada")');
  await eventually(async () => assert.equal(await of("Name"), "Ada"));
  await button(page, "Edit Name as text").click();
  await field(page, "Name as text").fill('("Bo")');
  await button(page, "Apply").click();
  await eventually(async () => assert.equal(await of("Name"), "Bo"));
  await button(page, "Remove Name").click();
  await eventually(async () => assert.equal(await of("Name"), undefined));
});

test("a tank is disabled, duplicated and destroyed with its turret", async () => {
  const { page, game } = open;
  const { tank } = await game.tell("cast");
  await pause(page);
  await select(page, tank);
  const before = await game.state();

  await button(page, "Disable").click();
  await button(page, "Enable").waitFor();
  assert.deepEqual((await game.state()).disabled, [tank]);
  await button(page, "Duplicate").click();
  await page.getByRole("heading", { name: tank, exact: true }).waitFor({ state: "detached" });
  assert.equal((await game.state()).entities.length, before.entities.length + 2);
  await button(page, "Destroy").click();
  await page.getByText("No live entity has this handle").waitFor();
  assert.deepEqual((await game.state()).entities, before.entities);
});

test("resources show large integers, NaN and infinity exactly, and an edit keeps the other fields", async () => {
  const { page, game } = open;
  await page.getByRole("link", { name: "Resources" }).click();
  const shown = await Promise.all(["seed", "ratio", "best"].map((name) => field(page, `Records ${name}`).inputValue()));
  assert.deepEqual(shown, ["18446744073709551615", "NaN", "inf"]);

  await enter(field(page, "Records seed"), "9007199254740993");
  await button(page, "Add an item to Records laps").click();
  const expected = "Records { seed: 9007199254740993, ratio: NaN, best: inf, laps: [3, 3] }";
  await eventually(async () => assert.equal(await game.tell("records"), expected));
});

test("bad input shows its cause beside the field, and changes nothing", async () => {
  const { page, game } = open;
  const { tank, banner } = await game.tell("cast");
  await pause(page);
  await select(page, banner);
  await field(page, "Name").waitFor();
  await game.tell("destroy");
  await page.getByText("No live entity has this handle").waitFor();
  await select(page, tank);
  await page.getByLabel("Component to add").selectOption("Flag");
  await button(page, "Add").click();
  await page.getByRole("region", { name: "Flag" }).waitFor();
  const checksum = await game.tell("checksum");

  await enter(field(page, "rules.Health"), "-1");
  await page.getByRole("region", { name: "rules.Health" }).getByText("a whole number from 0 to 4294967295").waitFor();
  assert.equal(await field(page, "rules.Health").inputValue(), "-1");

  await button(page, "Duplicate").click();
  await page.getByRole("alert").getByText("`Flag` is full").waitFor();

  await page.evaluate((dead) => location.assign(`#entities/${dead}`), banner);
  await page.getByText("No live entity has this handle").waitFor();
  await page.getByLabel("Component to add").selectOption("Name");
  await button(page, "Add").click();
  await page.locator("form").getByText(`entity ${banner} is dead`).waitFor();
  assert.equal(await game.tell("checksum"), checksum);
});

test("the game's text stays text", async () => {
  const { page, game } = open;
  const { banner, markup, pedlar } = await game.tell("cast");
  await select(page, banner);
  assert.equal(await field(page, "Name").inputValue(), markup);
  assert.equal(await page.getByText(markup, { exact: true }).count(), 2);
  await select(page, pedlar);
  await field(page, `Prices ${markup}`).waitFor();
  await select(page, banner);
  await enter(field(page, "Name"), pedlar);
  await eventually(async () => assert.equal((await game.state()).components.Name[banner], pedlar));
  await updates(page);
  assert.equal(await region(page, "Name").getByRole("link").count(), 0);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

test("the keyboard alone finds an entity, edits it and steps", async () => {
  const { page, game } = open;
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 30, "Tab does not get there");
      await page.keyboard.press("Tab");
    }
  };
  await page.keyboard.press("p");
  await button(page, "Resume").waitFor();
  const before = await game.state();
  const last = bySlot(Object.keys(before.components.Name)).at(-2);

  await button(page, "Has Name").focus();
  await page.keyboard.press("Space");
  await page.getByText("501 entities").waitFor();
  await tabTo(page.getByRole("listbox"));
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowUp");
  await page.getByRole("heading", { name: last }).waitFor();
  await page.keyboard.press(".");
  await tabTo(field(page, "Name"));
  await page.keyboard.type("p.1");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.equal((await game.state()).components.Name[last], "p.1"));
  assert.equal((await game.state()).resources["rules.Steps"], before.resources["rules.Steps"] + 1);
});

test("the list and the tree follow a link to its row", async () => {
  const { page, game } = open;
  const { tank, idler, banner } = await game.tell("cast");
  await pause(page);
  const [turret] = (await game.state()).relations["space.ChildOf"][tank];
  const showsRow = (role, entity) =>
    eventually(async () => {
      const row = page.locator(".scroller").getByRole(role, { selected: true });
      assert.match(await row.textContent(), new RegExp(`^${entity}`));
      const [inner, outer] = [await row.boundingBox(), await page.locator(".scroller").boundingBox()];
      assert.ok(inner.y >= outer.y - 1 && inner.y + inner.height <= outer.y + outer.height + 1);
    });

  await select(page, banner);
  await page.getByRole("link", { name: `Go to ${idler}` }).click();
  await showsRow("option", idler);
  await page.goBack();
  await showsRow("option", banner);

  await select(page, tank);
  await page.getByRole("button", { name: /ChildOf/ }).click();
  await page.getByRole("link", { name: turret, exact: true }).click();
  await showsRow("treeitem", turret);
  await page.evaluate((entity) => location.assign(`#entities/${entity}`), banner);
  await page.getByText(`${banner} is not in this tree`).waitFor();
  await button(page, "Show it").click();
  await showsRow("option", banner);
});
