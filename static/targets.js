// Remembers the last target that the visitor picked or browsed. It only leads among targets that fit equally well:
// no picker is set by it, so a header in the text or a link's own target always wins.

const KEY = "isaview.target";

function recall() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // storage is blocked
  }
}

function remember(arch) {
  try {
    if (arch) localStorage.setItem(KEY, arch);
  } catch {
    // Storage is blocked: nothing is remembered.
  }
}

function show() {
  const known = [...document.querySelectorAll(".colophon [data-arch]")].find((link) => link.dataset.arch === recall());
  if (!known) return;
  const { arch, name } = known.dataset;
  for (const input of document.querySelectorAll("input[name=prefer]")) {
    Object.assign(input, { value: arch, disabled: false });
    const detect = input.form.querySelector('select[name=arch] > option[value=""]');
    if (detect) detect.textContent = `Detect, ${name} first`;
  }
  for (const row of document.querySelectorAll(".target-table [data-arch]")) {
    row.querySelector(".badge").hidden = row.dataset.arch !== arch;
  }
  // A search that names a target keeps to it.
  for (const hit of document.querySelectorAll(".hits li[data-archs]")) {
    const link = hit.querySelector(".name");
    if (hit.dataset.archs.split(" ").includes(arch)) link.href = `${known.href}/${encodeURIComponent(link.textContent)}`;
  }
}

document.addEventListener("input", ({ target }) => target.matches("select[name=arch]") && remember(target.value));
for (const event of ["htmx:after:swap", "pageshow"]) addEventListener(event, show);
remember(document.querySelector(".crumbs[data-arch]")?.dataset.arch);
show();
