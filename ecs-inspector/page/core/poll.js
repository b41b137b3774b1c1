// Keeping the page live. There is one round of requests at a time, so answers never arrive out of order.

import { ask, cause, stayPresent, Unreachable } from "./api.js";
import { app, redraw, signals } from "./app.js";
import { dropNotices, expireNotices, notices, notify } from "./notices.js";

const INTERVAL = 150;
const RETRY = 500;
/** A debugger that stops the game stops its server too, and then only silence tells. */
const SILENCE = 4000;

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {() => Promise<unknown>} loadScreen */
export async function poll(loadScreen) {
  // The run that the declaration is of. The game may come back as another program.
  let declared = "";
  let urgent = false;
  let wake = () => {};
  const hurry = () => {
    urgent = true;
    wake();
  };
  signals.addEventListener("refresh", hurry);
  document.addEventListener("visibilitychange", hurry);

  void (async () => {
    for (;;) {
      await stayPresent();
      await sleep(RETRY);
    }
  })();

  const round = async () => {
    app.status = await ask("status", {});
    if (declared !== app.status.run) app.declaration = await ask("declaration", {});
    declared = app.status.run;
    await loadScreen();
    if (app.outage) dropNotices();
    app.outage = null;
    notices.delete("screen");
  };

  for (;;) {
    urgent = false;
    const started = performance.now();
    if (!document.hidden) {
      const watchdog = setTimeout(() => {
        app.outage = "stalled";
        redraw();
      }, SILENCE);
      await round().catch((error) => {
        app.outage = error instanceof Unreachable ? error.outage : null;
        if (!app.outage) notify("screen", { kind: "standing", text: cause(error) });
      });
      clearTimeout(watchdog);
      expireNotices();
      redraw();
    }
    // A screen that is slow to answer is asked less often, which leaves the game most of its time.
    const pause = app.outage ? RETRY : Math.min(2000, Math.max(INTERVAL, 3 * (performance.now() - started)));
    if (!urgent) await Promise.race([sleep(pause), new Promise((resolve) => (wake = () => resolve(null)))]);
  }
}
