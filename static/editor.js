// The function editor's line numbers, the way from a problem to its line, and its place in the text across a review.

const box = document.getElementById("function-text");
const gutter = document.getElementById("gutter");
const placeKey = `editor ${location.pathname}`;
const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
let numbered = 0;

function number(badRows = []) {
  const count = box.value.split("\n").length;
  if (count === numbered) return;
  numbered = count;
  const rows = (after, last) => Array.from({ length: last - after }, (_, index) => `${after + index + 1}\n`).join("");
  gutter.replaceChildren();
  let done = 0;
  for (const row of [...new Set(badRows)].filter((own) => own <= count).sort((a, b) => a - b)) {
    gutter.append(rows(done, row - 1), Object.assign(document.createElement("b"), { textContent: `${row}\n` }));
    done = row;
  }
  gutter.append(rows(done, count));
  gutter.scrollTop = box.scrollTop;
}

function goTo({ row, column }) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, row - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start + (column ? column - 1 : 0), start + (lines[row - 1] ?? "").length);
  box.scrollTop = (row - 1) * lineHeight - box.clientHeight / 3;
}

const errors = [...document.querySelectorAll(".problem.error [data-row]")];
gutter.hidden = false;
number(errors.map((link) => Number(link.dataset.row)));
box.addEventListener("input", () => number());
box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
});
box.form.addEventListener("submit", () => sessionStorage.setItem(placeKey, box.scrollTop));
box.form.addEventListener("click", (event) => {
  const link = event.target.closest("[data-row]");
  if (!link) return;
  event.preventDefault();
  goTo(link.dataset);
});

if (errors.length) {
  goTo(errors[0].dataset);
  box.selectionEnd = box.selectionStart; // nobody asked for a selection, which the next key would replace
} else if (new URLSearchParams(location.search).has("draft")) {
  box.scrollTop = sessionStorage.getItem(placeKey);
}
