// In a narrow window, and with no mouse.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eachOnTheTanks, eventually, field, go, hasFocus, pause, select, updates } from "./harness.js";

const open = eachOnTheTanks();

/** What is too wide for its place, or lies beyond the window's edge. */
function overflowing() {
  // What is inside a closed `details` keeps a stale size in Firefox.
  const isShown = (element) => element.clientWidth > 0 && element.checkVisibility();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const wide = shown("html, header, .page, .panel, .changes, .bar, .cards").filter(
    (box) => box.scrollWidth > box.clientWidth,
  );
  const beyond = shown("button, a, input, select").filter((box) => box.getBoundingClientRect().right > innerWidth);
  return [...wide, ...beyond].map((element) => `${element.tagName}.${element.className} ${element.ariaLabel}`);
}

test("every screen fits, down to 480 px", async () => {
  const { page, game } = open;
  await select(page, (await game.tell("cast")).pedlar);
  await pause(page);
  for (const screen of ["Resources", "Storages", "Systems", "Time", "Entities"]) {
    await go(page, screen);
    await updates(page);
    for (const width of [1280, 1060, 925, 800, 640, 480]) {
      await page.setViewportSize({ width, height: 720 });
      assert.deepEqual(await page.evaluate(overflowing), [], `${screen} at ${width}`);
      if (screen === "Entities") assert.ok((await page.getByRole("listbox").boundingBox()).width > 350);
    }
  }
  await field(page, "Handle").fill("");
  await button(page, "Filters").click();
  await button(page, "Has Name").click();
  await page.getByText("501 entities").waitFor();
});

test("a few keys reach a tank's health, and Escape leads back", async () => {
  const { page, game } = open;
  const { tank } = await game.tell("cast");
  const { keyboard } = page;
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  assert.ok(await hasFocus(page.getByRole("listbox")));

  await keyboard.type(`p/${tank}\n`);
  await eventually(async () => assert.ok(await hasFocus(page.locator(".cards"))));
  const health = field(page, "rules.Health");
  for (let presses = 0; !(await hasFocus(health)); presses++) {
    assert.ok(presses < 12, "the arrow does not get there");
    await keyboard.press("ArrowDown");
  }
  await keyboard.type("55\n");
  await eventually(async () => assert.equal((await game.state()).components["rules.Health"][tank], 55));

  await keyboard.type("9");
  await keyboard.press("Escape");
  assert.ok(await hasFocus(page.getByRole("region", { name: "rules.Health" })));
  await eventually(async () => assert.equal(await health.inputValue(), "55"));
  await keyboard.press("Escape");
  assert.ok(await hasFocus(page.getByRole("listbox")));
});

test("the focus stays near a control that goes", async () => {
  const { page, game } = open;
  await pause(page);
  await select(page, (await game.tell("cast")).pedlar);
  const isWithin = (selector) =>
    eventually(async () =>
      assert.ok(await page.evaluate((around) => !!document.activeElement.closest(around), selector)),
    );

  await button(page, "Edit Drift as text").press("Enter");
  await isWithin("textarea");
  await button(page, "Apply").press("Enter");
  await field(page, "Drift 0").waitFor();
  await isWithin(".card");
  await button(page, "Remove Drift").press("Enter");
  await field(page, "Drift 0").waitFor({ state: "detached" });
  await isWithin(".cards");
  await page.getByLabel("Component to add").selectOption("Drift");
  await button(page, "Add").press("Enter");
  await field(page, "Drift 0").waitFor();
  await isWithin("form");
  await page.keyboard.press("4");
  await isWithin('[aria-label="Systems"]');
});

test("the arrows read the slot map and the plot", async () => {
  const { page, game } = open;
  const { banner } = await game.tell("cast");
  await updates(page);
  await pause(page);
  await go(page, "Systems");
  const frame = Number((await page.locator("#frame").textContent()).replace(",", ""));
  await page.getByRole("img", { name: "The time of recent frames" }).press("ArrowLeft");
  await page.getByText(`Frame ${(frame - 1).toLocaleString("en-US")}:`).waitFor();

  await go(page, "Storages");
  const map = page.getByRole("img", { name: "A map of the slots" });
  await map.focus();
  const columns = await map.evaluate((element) => Number.parseInt(element.style.aspectRatio, 10));
  const slot = Number.parseInt(banner, 10);
  for (let at = 0; at < slot; at += slot - at >= columns ? columns : 1) {
    await page.keyboard.press(slot - at >= columns ? "ArrowDown" : "ArrowRight");
  }
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: banner }).waitFor();
});
