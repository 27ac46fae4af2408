"""The time in Chromium from a key or a click to the frame that shows the server's answer."""

import shutil
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median, quantiles

from playwright.sync_api import FloatRect, Page, sync_playwright

from .client import HOST, Worker
from .measure import row

# The event's own time stamp includes its wait for the page. A task queued in a frame's callback runs after its paint.
_STOPWATCH = """
let start;
for (const type of ["keydown", "pointerup"]) addEventListener(type, (event) => (start = event.timeStamp), true);
window.nextPaint = () => {
  window.painted = new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now() - start);
    const onSwap = () => requestAnimationFrame(() => channel.port2.postMessage(0));
    document.addEventListener("htmx:after:swap", onSwap, { once: true });
  });
};
"""
_TRIES = 40
_WORD = "/decode?arch=sm90&hex=bytes:23720202050000000700000000ca0f00"  # FFMA R2, R2, R5, R7
_PAUSE_MILLISECONDS = 100  # between keys, for a quick typist
_PRESS_MILLISECONDS = 50


def measure(worker: Worker) -> None:
    if not (chromium := shutil.which("chromium")):
        raise SystemExit("benchmarks: chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = browser.new_page(base_url=f"http://{HOST}:{worker.port}", viewport={"width": 1440, "height": 1000})
        page.add_init_script(_STOPWATCH)
        page.goto(_WORD)
        bits = (page.locator(f'.bits button[value="{16 + index}"]:visible') for index in range(24))
        _report(page, "A bit click", [partial(_click, page, bit.bounding_box()) for bit in bits for _ in range(2)])
        for title, path, box, keys in (
            ("the workbench's text", _WORD, "#edit-text", _retyped("123456789")),
            ("the decode box", _WORD, "#code", _retyped("0")),
            ("the encode box", "/encode?arch=sm90&text=FFMA+R2,+R2,+R5,+R7", "#code", _retyped("123456789")),
            ("Try it", "/isa/sm90/FFMA", '[name^="set.R"]', _retyped("123456789")),
            ("search", "/search", "#query", [*"shared memory", *["Backspace"] * 13] * 2),
        ):
            page.goto(path)
            page.focus(box)
            page.keyboard.press("End")
            _report(page, f"A keystroke in {title}", [partial(page.keyboard.press, key) for key in keys])


def _retyped(characters: str) -> list[str]:
    """The last character is deleted and typed again, so the word comes and goes."""
    return [key for index in range(_TRIES // 2) for key in ("Backspace", characters[index % len(characters)])]


def _click(page: Page, box: FloatRect | None) -> None:
    """Timed from the release, when it becomes a click."""
    assert box
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=_PRESS_MILLISECONDS)


def _report(page: Page, title: str, actions: Iterable[Callable[[], None]]) -> None:
    times = []
    for act in actions:
        page.evaluate("nextPaint()")
        page.wait_for_timeout(_PAUSE_MILLISECONDS)
        act()
        times.append(page.evaluate("painted"))
    row(f"{title}, painted", f"median {median(times):.0f} ms, nine in ten within {quantiles(times, n=10)[-1]:.0f} ms")
