// The token, which leaves the address at once. A tab keeps the one that it was opened with, and shares it with the
// other tabs once the game has taken it.

const given = new URLSearchParams(location.search).get("token");
if (given !== null) {
  sessionStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

addEventListener("storage", ({ key }) => key === "token" && sessionStorage.removeItem("token"));

export function token() {
  return sessionStorage.getItem("token") ?? localStorage.getItem("token") ?? "";
}

/** @param {string} accepted */
export function shareToken(accepted) {
  localStorage.setItem("token", accepted);
}
