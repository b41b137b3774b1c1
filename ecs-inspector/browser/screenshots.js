// Pictures each screen on the tanks, into the folder given: `make screenshots`.

import path from "node:path";
import { button, launch, PATIENCE, pause, start, updates } from "./harness.js";

const game = await start("tanks");
const browser = await launch();
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto(game.url);
  await page.waitForFunction(() => document.querySelector("#frame")?.textContent.replaceAll(",", "") > 300);
  await pause(page);
  await page.getByRole("option", { name: /Tank/ }).nth(2).click();

  for (const screen of ["Entities", "Resources", "Storages", "Systems", "Time"]) {
    await page.getByRole("link", { name: screen }).click();
    if (screen === "Storages") await button(page, "physics.Velocity").click();
    await page.mouse.move(0, 0);
    for (const width of [480, 800, 1280]) {
      await page.setViewportSize({ width, height: 720 });
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await updates(page);
        await page.screenshot({
          path: path.join(process.argv[2], `${screen.toLowerCase()}-${width}-${colorScheme}.png`),
        });
      }
    }
  }
} finally {
  await browser.close();
  await game.stop();
}
