// Takes the token out of the address before the rest of the page loads. It loads the page again, since an address that
// `history.replaceState` replaces is still listed in the browser's history.

const given = new URLSearchParams(location.search).get("token");
if (given !== null) {
  sessionStorage.setItem("token", given);
  location.replace(location.pathname + location.hash);
}
