// What the screens show is so, for the frame that is shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eachOnTheTanks, eventually, field, go, pause, region, settle, updates } from "./harness.js";

const open = eachOnTheTanks();

const shownFrame = () => open.page.locator("#frame").textContent();
const numberOf = (text) => Number(text.replaceAll(",", ""));
const printed = (number) => number.toLocaleString("en-US");

test("a filter finds spawned components and changes past the limit, and shows them whole", async () => {
  const { page, game } = open;
  await pause(page);
  const last = await game.tell("flood");
  await settle(page);
  await go(page, "Time");
  const changes = region(page, "Changes");
  await changes.getByText("and more that a filter can find").waitFor();
  await button(page, "Later changes").click();
  await changes.getByText("101 to 200").waitFor();

  for (const search of ["order", last]) {
    await field(page, "Filter the changes").fill("nothing of the kind");
    await changes.getByText("No change matches").waitFor();
    await field(page, "Filter the changes").fill(search);
    await changes.getByRole("link", { name: last }).waitFor();
  }
  const after = changes.locator("td").last();
  assert.match(await after.textContent(), /stops: \[0, 1, .* 199\], rest: None/);
  assert.ok(await after.evaluate((cell) => cell.scrollWidth <= cell.clientWidth && cell.clientHeight > 40));
});

test("a frame is typed as the page prints it, and a running game goes to its oldest", async () => {
  const { page } = open;
  await go(page, "Time");
  await updates(page);
  // By the time that the request arrives, a full history has dropped the frame that the slider starts at.
  await page.getByRole("slider").evaluate((slider) => {
    slider.min = slider.value = slider.min - 5;
    slider.dispatchEvent(new Event("input"));
  });
  await button(page, "Resume").waitFor();
  const oldest = await page.locator(".ends span").first().textContent();
  assert.equal(await shownFrame(), oldest);
  assert.equal(await page.getByRole("alert").count(), 0);

  const to = numberOf(oldest) + 3;
  await field(page, "To frame").fill(printed(to));
  await page.getByText(`in frames ${printed(to - 1)} to ${printed(to)}`).waitFor();
  await field(page, "From frame").fill(printed(to + 1));
  await page.getByRole("alert").getByText("compare from the earlier one").waitFor();
});

test("a state, its reactions, errors and a full queue show, and a rewind takes them back", async () => {
  const { page, game } = open;
  const { markup } = await game.tell("cast");
  await updates(page);
  await pause(page);
  await go(page, "Systems");
  const order = page.getByRole("region", { name: "Running order" }).first();
  await region(page, "Running order: transient").getByText("paint").waitFor();
  await updates(page);
  const [fair, calm] = [await shownFrame(), await order.textContent()];
  assert.match(calm, new RegExp(`mean, worst and share of frames [\\d,]+ to ${fair}`));

  await go(page, "Resources");
  await page.getByRole("combobox", { name: "Sky next" }).selectOption("Storm");
  await settle(page);
  await page.locator("#states").getByText("Storm").waitFor();
  await go(page, "Systems");
  assert.equal(await region(page, "Errors").locator(".failure").textContent(), `rumble1 error${markup}`);
  const runs = (name) => order.getByRole("row", { name }).getByRole("cell").nth(1).textContent();
  assert.deepEqual([await runs(/on_enter\(Sky\).*take_cover/), await runs(/on_event\(Thunder\).*flinch/)], ["1", "1"]);
  await go(page, "Storages");
  const thunder = region(page, "Queues").getByRole("row", { name: /Thunder/ });
  assert.equal(await thunder.textContent(), "Thunderfull44 / 4");

  await button(page, "Step back").click();
  await eventually(async () => assert.equal(await thunder.textContent(), "Thunder00 / 4"));
  await go(page, "Systems");
  await eventually(async () => assert.equal(await order.textContent(), calm));
  assert.equal(await region(page, "Errors").count(), 0);
});

test("a system is plotted alone, on its own scale", async () => {
  const { page } = open;
  await go(page, "Systems");
  await updates(page);
  await pause(page);
  const top = async () => {
    const [amount, unit] = (await page.locator(".marks span").first().textContent()).split(" ");
    return amount * 1000 ** ["ns", "µs", "ms", "s"].indexOf(unit);
  };
  const together = await top();
  const row = page.getByRole("row", { name: /paint/ });
  await row.click();
  await page.locator("#plot-caption").getByText("in paint").waitFor();
  assert.ok((await top()) < together / 5);
});

test("the tables sort, and the advice is selected and copied while the game runs", async () => {
  const { page, context } = open;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await go(page, "Storages");
  const components = region(page, "Components");
  assert.match(await components.getByRole("row", { name: /Drift/ }).textContent(), /Split/);
  const names = () => components.locator("tbody .name").allTextContents();
  const declared = await names();
  await button(components, "Count / limit").click();
  assert.equal((await names())[0], "Name");
  await button(components, "Component").click();
  assert.deepEqual(await names(), declared.toSorted());
  await button(components, "Component").click();
  await button(components, "Component").click();
  assert.deepEqual(await names(), declared);

  const layer = page.getByRole("group", { name: "the layer rules" });
  await button(layer, "Copy").click();
  await layer.getByText("Copied.").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^rules \{\n( {4}\w+: [\w<>]+,\n)+\}$/);

  await page.getByText("The whole report").click();
  const report = page.getByRole("group", { name: "the report" }).locator("pre");
  await report.selectText();
  const selected = () => page.evaluate(() => getSelection().toString());
  const text = await selected();
  await updates(page);
  assert.ok(text.length > 500);
  assert.equal(await selected(), text);
});
