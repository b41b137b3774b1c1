// The token. A tab keeps the one that it was opened with, and shares it with the other tabs once the game has taken it.

addEventListener("storage", ({ key }) => key === "token" && sessionStorage.removeItem("token"));

export function token() {
  return sessionStorage.getItem("token") ?? localStorage.getItem("token") ?? "";
}

/** @param {string} accepted */
export function shareToken(accepted) {
  localStorage.setItem("token", accepted);
}
