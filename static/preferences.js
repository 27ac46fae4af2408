// Runs before the first paint, so that the page never flashes in the wrong theme or bit order.
document.documentElement.classList.add("scripted");
try {
  for (const name of ["theme", "bitOrder"]) {
    const value = localStorage.getItem(`isaview.${name}`);
    if (value) document.documentElement.dataset[name] = value;
  }
} catch {
  // Storage is blocked: the defaults hold.
}
