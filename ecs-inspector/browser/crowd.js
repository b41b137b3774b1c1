// Times the page on a million entities, from the user's action until the rows show: `make bench-inspector`.

import { launch, start } from "./harness.js";

const game = await start("crowd");
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const answers = [];
  page.on("response", async (response) => {
    if (!/"op":"(list|tree)"/.test(response.request().postData() ?? "")) return;
    const body = await response.text().catch(() => null);
    if (body) answers.push({ bytes: body.length, rows: JSON.parse(body).rows.length });
  });

  const timed = async (name, action, awaited) => {
    const began = performance.now();
    await action();
    await page.waitForFunction((text) => document.querySelector(".browser")?.textContent.includes(text), awaited);
    const took = performance.now() - began;
    console.log(`${name.padEnd(28)} ${took.toFixed(0).padStart(5)} ms`);
    if (took > 1000) process.exitCode = 1;
  };
  const press = (name) => () => page.getByRole("button", { name }).dispatchEvent("click");
  await timed("open the page", () => page.goto(game.url), "1,000,000 entities");
  await timed("go to the end of the list", () => page.getByRole("listbox").press("End"), "999999v1");
  await timed("filter by a component", press("Lacks Asleep"), "666,666 entities");
  await timed("find a handle", () => page.getByLabel("Handle").fill("500000"), "500000v1");
  await timed("show a tree", press("Follows"), "100,000 rows");

  const most = (field) => Math.max(...answers.map((answer) => answer[field]));
  const onScreen = Math.floor((await page.getByRole("tree").boundingBox()).height / 28);
  console.log(`the largest list: ${most("rows")} rows in ${most("bytes")} bytes, for ${onScreen} rows on screen`);

  await page.getByRole("link", { name: "Time" }).click();
  await page.waitForTimeout(3000);
  console.log(`history: ${await page.locator(".usage").textContent()}`);
  await page.getByRole("link", { name: "Systems" }).click();
  console.log(await page.getByText(/^Mean of/).textContent());
} finally {
  await browser.close();
  await game.stop();
}
