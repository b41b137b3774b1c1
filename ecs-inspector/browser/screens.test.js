import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, eachOnTheTanks, enter, eventually, field, pause } from "./harness.js";

const open = eachOnTheTanks();

const steps = async () => (await open.game.state()).resources["rules.Steps"];
const go = (screen) => open.page.getByRole("link", { name: screen }).click();

/** Whether a canvas has been painted in more than one colour. */
function isPainted(canvas) {
  return canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return new Set(new Uint32Array(data.buffer)).size > 2;
  });
}

test("storages show counts, advice and queues, and the map leads to an entity", async () => {
  const { page, game } = open;
  const { banner } = await game.tell("cast");
  await pause(page);
  await go("Storages");
  const row = page.getByRole("region", { name: "Components" }).getByRole("row", { name: /^Flag/ });
  assert.match(await row.textContent(), /Sparse<1>1 \/ 1/);
  await page.getByRole("region", { name: "Advice" }).getByRole("row", { name: /^Flag/ }).waitFor();
  await page.getByRole("region", { name: "Queues" }).getByText("Collided").waitFor();

  await row.click();
  const map = page.getByRole("img", { name: "A map of the slots" });
  assert.ok(await isPainted(map));
  const columns = await map.evaluate((element) => Number.parseInt(element.style.aspectRatio, 10));
  const [slot, side] = [Number.parseInt(banner, 10), (await map.boundingBox()).width / columns];
  await map.click({ position: { x: ((slot % columns) + 0.5) * side, y: (Math.floor(slot / columns) + 0.5) * side } });
  await page.getByRole("heading", { name: banner }).waitFor();
});

test("systems show in running order, with times and a plot", async () => {
  const { page, game } = open;
  await go("Systems");
  const rows = page.getByRole("region", { name: "Running order" }).first().locator("tbody tr");
  await rows.first().waitFor();
  const names = (await game.tell("systems")).map((name) => name.match(/\w+/)[0]);
  assert.deepEqual(await rows.locator("code").allTextContents(), names);
  await eventually(async () => assert.match(await rows.first().textContent(), /\d [nµm]s/));
  await eventually(async () =>
    assert.ok(await isPainted(page.getByRole("img", { name: "The time of recent frames" }))),
  );
});

test("the game is paused, stepped, rewound and compared", async () => {
  const { page, game } = open;
  await go("Time");
  await pause(page);
  const [start, checksum] = [await steps(), await game.tell("checksum")];
  for (let step = 0; step < 3; step++) await button(page, "Step").click();
  const change = page.getByRole("row", { name: /Steps/ });
  await eventually(async () => assert.match(await change.textContent(), new RegExp(`${start + 2}${start + 3}$`)));
  assert.equal(await steps(), start + 3);
  const later = await game.tell("checksum");

  await field(page, "From frame").fill(`${Number(await page.getByRole("slider").inputValue()) - 3}`);
  await eventually(async () => assert.match(await change.textContent(), new RegExp(`${start}${start + 3}$`)));
  await field(page, "From frame").fill("999999");
  await page.getByRole("alert").getByText("frame 999999 is not kept").waitFor();

  await button(page, "Step back").click();
  await eventually(async () => assert.equal(await steps(), start + 2));
  await page.getByText("1 frame back").waitFor();
  await page.getByRole("slider").press("ArrowLeft");
  await page.getByRole("slider").press("ArrowLeft");
  await eventually(async () => assert.equal(await game.tell("checksum"), checksum));
  await page.getByRole("slider").press("End");
  await eventually(async () => assert.equal(await game.tell("checksum"), later));
  await page.getByText("of at most 256 MiB").waitFor();

  await button(page, "Resume").click();
  await eventually(async () => assert.ok((await steps()) > start + 3));
});

test("a save is downloaded and loaded, and a damaged one changes nothing", async () => {
  const { page, game } = open;
  await pause(page);
  await go("Time");
  const saved = await game.tell("checksum");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download RON").click()]);
  const buffer = await readFile(await download.path());
  const load = (buffer) =>
    page.getByLabel("Load a save").setInputFiles({ name: "a.ron", mimeType: "text/plain", buffer });

  await go("Resources");
  await enter(field(page, "Records seed"), "1");
  await eventually(async () => assert.notEqual(await game.tell("checksum"), saved));
  const edited = await game.tell("checksum");
  await go("Time");
  await load(buffer.subarray(0, 2000));
  await page.getByRole("region", { name: "Saves" }).getByText("cut short").waitFor();
  for (const [text, cause] of [
    ["", "empty"],
    ["Dear diary", "not a save"],
    [`${buffer}`.replace("Fuse", "Hose"), "unknown name `Hose`; the names are"],
  ]) {
    await load(Buffer.from(text));
    await page.getByRole("region", { name: "Saves" }).getByRole("alert").getByText(cause).waitFor();
  }
  assert.equal(await game.tell("checksum"), edited);

  await load(buffer);
  await page.getByText("Loaded a.ron").waitFor();
  assert.equal(await game.tell("checksum"), saved);

  await button(page, "Download JSON").click();
  await page.getByRole("alert").getByText("Records").waitFor();
  const [binary] = await Promise.all([page.waitForEvent("download"), button(page, "Download binary").click()]);
  await button(page, "Step").click();
  await load(await readFile(await binary.path()));
  await page.getByText("Loaded a.ron").waitFor();
  assert.equal(await game.tell("checksum"), saved);

  await load(Buffer.from("(format: 1)"));
  await page.getByText(/back at its first value: .*Records/).waitFor();
});

test("the theme follows the system until it is chosen", async () => {
  const { page } = open;
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.notEqual(await background(), light));
  await button(page, "Switch between light and dark").click();
  await page.reload();
  assert.equal(await background(), light);
});
