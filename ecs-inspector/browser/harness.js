// Starting a game and a browser. `make test-browser` builds the games, and names their folder in GAMES.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, beforeEach } from "node:test";
import { chromium } from "playwright-core";

export function launch() {
  const folders = process.env.PATH.split(path.delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  return chromium.launch({
    // With neither, Playwright looks for the one that it installs.
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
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
    open.page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    open.page.setDefaultTimeout(60_000);
    open.page.on("pageerror", (error) => faults.push(error));
    const { origin } = new URL(open.game.url);
    open.page.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
    await open.page.goto(open.game.url);
    await open.page.getByRole("listbox").getByRole("option").first().waitFor();
  });
  afterEach(async () => {
    await open.page.close();
    await open.game.stop();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  after(() => browser.close());
  return open;
}

/** Tries a check until it passes. */
export async function eventually(check) {
  for (let tries = 600; ; tries--) {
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

export async function enter(box, text) {
  await box.fill(text);
  await box.press("Enter");
}

/** Waits for the page to be redrawn from the game a few times. */
export async function updates(page) {
  for (let round = 0; round < 3; round++)
    await page.waitForResponse((response) => response.request().postData()?.includes("status"));
}
