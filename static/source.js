// After an edit, or from a link, Target, Wave size, Kind and Address describe the code in the box. New code gets back the
// settings that the visitor chose. `views/inherited.py` does this where there is no JavaScript.

import { codeOf } from "./fragment.js";

const SETTINGS = ["arch", "wave", "kind", "address"];
const chosen = new Map();
let isReplacing = false;

function remember(form, changed) {
  for (const name of SETTINGS) {
    if (name === changed || !form.elements.inherited) chosen.set(name, form.elements[name].value);
  }
}

// A link's code opens under a header that the visitor did not write, and that would contradict another target.
function retitle({ elements: { code, arch } }) {
  const header = /^(\/\/ code for|\.target) \S+$/gm;
  if (arch.value && code.value.match(header)?.length === 1) code.value = code.value.replace(header, `$1 ${arch.value}`);
}

document.addEventListener("beforeinput", ({ target: box }) => {
  if (box.id !== "code") return;
  isReplacing = !(box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd)).trim();
});

// Capturing, so that the settings are right before htmx reads the form.
document.addEventListener(
  "input",
  ({ target }) => {
    const { form } = target;
    if (form?.id !== "source") return;
    if (target.id === "code" && isReplacing && form.elements.inherited) {
      for (const name of SETTINGS) form.elements[name].value = chosen.get(name) ?? "";
      form.elements.inherited.remove();
    }
    if (target.name === "arch" && form.elements.inherited) retitle(form);
    remember(form, target.name);
  },
  true,
);

if (document.forms.source && !codeOf(location.hash)) remember(document.forms.source);

// A problem's link names a box of code, and selects its line there.
export function goToRow({ hash, dataset: { row, column } }) {
  const box = document.querySelector(hash);
  const lines = box.value.split("\n");
  const start = lines.slice(0, row - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start + (column ? column - 1 : 0), start + (lines[row - 1] ?? "").length);
  box.scrollTop = ((row - 1) * box.scrollHeight) / lines.length - box.clientHeight / 3;
}

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[data-row]");
    if (!link) return;
    event.preventDefault();
    goToRow(link);
  },
  true,
);
