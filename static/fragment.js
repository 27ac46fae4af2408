// Code that is too long for a query travels in the URL's fragment, which the server never sees: `#hex=z:…&to=at-1f0`.

const HOLDS_CODE = /^#(hex|packed)=[^&]+/;
export const codeOf = (hash) => hash.match(HOLDS_CODE)?.[0];
const shownCode = () => codeOf(document.getElementById("long-link")?.hash ?? "");

function goToPlace() {
  document.querySelector(".line.targeted")?.classList.remove("targeted");
  const place = document.getElementById(new URLSearchParams(location.hash).get("to"));
  place?.classList.add("targeted");
  place?.scrollIntoView();
  place?.focus();
}

function putLinkInAddressBar() {
  const link = document.getElementById("long-link");
  if (link && link.hash !== codeOf(location.hash)) history.replaceState(history.state, "", link.href);
}

async function openFragment() {
  const code = codeOf(location.hash);
  if (!code || !document.forms.source) return putLinkInAddressBar();
  if (code !== shownCode()) {
    const main = document.getElementById("main");
    const values = Object.fromEntries(new URLSearchParams(code.slice(1)));
    const opened = location.href;
    document.getElementById("result").textContent = "Opening the link…";
    await htmx.ajax("POST", location.pathname + location.search, { source: main, target: main, values });
    if (shownCode()) history.replaceState(history.state, "", opened);
  }
  goToPlace();
}

// A link within the page would put its own fragment in place of the code.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || !shownCode() || event.defaultPrevented) return;
  event.preventDefault();
  location.hash = `${shownCode()}&to=${link.hash.slice(1)}`;
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.request.method === "GET" && ctx.target.id === "main") openFragment(); // Back and Forward
  else if (["main", "result"].includes(ctx.target.id)) putLinkInAddressBar();
});
addEventListener("hashchange", openFragment);
openFragment();
