// The function editor's line numbers, and its place in the text across a review.

import { goToRow } from "./source.js";

const box = document.getElementById("function-text");
const gutter = document.getElementById("gutter");
const placeKey = `editor ${location.pathname}`;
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

const errors = [...document.querySelectorAll(".problem.error [data-row]")];
gutter.hidden = false;
number(errors.map((link) => Number(link.dataset.row)));
box.addEventListener("input", () => number());
box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit();
});
box.form.addEventListener("submit", () => sessionStorage.setItem(placeKey, box.scrollTop));

if (errors.length) {
  goToRow(errors[0]);
  box.selectionEnd = box.selectionStart; // nobody asked for a selection, which the next key would replace
} else if (new URLSearchParams(location.search).has("draft")) {
  box.scrollTop = sessionStorage.getItem(placeKey);
}
