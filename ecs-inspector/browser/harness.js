// Starting a game and a browser. `make test-browser` builds the games, and names their folder in GAMES.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, beforeEach } from "node:test";
import { chromium, firefox } from "playwright-core";

export const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

const CHROMIUM = {
  // With neither, Playwright looks for the one that it installs.
  executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
};

/** Chromium, or with BROWSER=firefox a stock Firefox. */
export function launch() {
  if (process.env.BROWSER === "firefox") {
    const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  return chromium.launch(CHROMIUM);
}

/** A Chromium that keeps a history, in a profile that goes when it closes. */
export function launchWithProfile() {
  return chromium.launchPersistentContext("", CHROMIUM);
}

export async function start(name, args = [], env = {}) {
  const options = { stdio: ["pipe", "pipe", "inherit"], env: { ...process.env, ...env } };
  const child = spawn(path.join(process.env.GAMES, name), args, options);
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const url = (await lines.next()).value;
  /** Gives the game one of the commands of `game.rs`. */
  const tell = async (command) => {
    child.stdin.write(`${command}\n`);
    return JSON.parse((await lines.next()).value);
  };
  const stop = () => {
    child.kill();
    return exited;
  };
  return { url, tell, stop, state: () => tell("state") };
}

/** Gives each test of a file a new game, with a page open on it. A test fails if the page throws or looks elsewhere. */
export function eachOnTheTanks(env) {
  const open = {};
  let browser;
  let faults;
  before(async () => {
    browser = await launch();
  });
  beforeEach(async () => {
    faults = [];
    open.game = await start("browser_game", [], env);
    open.context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    open.page = await open.context.newPage();
    open.page.setDefaultTimeout(PATIENCE);
    open.page.on("pageerror", (error) => faults.push(error));
    const { origin } = new URL(open.game.url);
    open.page.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
    await open.page.goto(open.game.url);
    await open.page.getByRole("listbox").getByRole("option").first().waitFor();
  });
  afterEach(async () => {
    await open.context.close();
    await open.game.stop();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  after(() => browser.close());
  return open;
}

/** Tries a check until it passes. */
export async function eventually(check) {
  for (let tries = PATIENCE / 100; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function field(page, name) {
  return page.getByRole("textbox", { name, exact: true });
}

export async function pause(page) {
  await button(page, "Pause").click();
  await button(page, "Resume").waitFor();
}

export async function select(page, entity) {
  await field(page, "Handle").fill(entity);
  await page.getByRole("option", { name: new RegExp(`^${entity}`) }).click();
  await page.getByRole("heading", { name: entity, exact: true }).waitFor();
}

export function go(page, screen) {
  return page.getByRole("navigation").getByRole("link", { name: screen }).click();
}

export function region(page, name) {
  return page.getByRole("region", { name, exact: true });
}

export function hasFocus(target) {
  return target.evaluate((element) => element === document.activeElement);
}

/** Waits until the game has done all that the page has asked of it so far: the step comes after those. */
export async function settle(page) {
  const frame = await page.locator("#frame").textContent();
  await button(page, "Step").dispatchEvent("click");
  await eventually(async () => assert.notEqual(await page.locator("#frame").textContent(), frame));
}

export async function enter(box, text) {
  await box.fill(text);
  await box.press("Enter");
}

/** Waits for the page to be redrawn from the game twice. The page counts, as Firefox does not report a request's body. */
export async function updates(page) {
  const rounds = await page.evaluateHandle(() => {
    const [rounds, send] = [{ begun: 0 }, fetch];
    globalThis.fetch = (route, options) => {
      if (options.body === '{"op":"status"}') rounds.begun++;
      return send(route, options);
    };
    return rounds;
  });
  await eventually(async () => assert.ok((await rounds.evaluate(({ begun }) => begun)) >= 3));
}
