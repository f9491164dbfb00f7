"""In the built site: the time per update, and the time to go live beside bare Pyodide."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from tests.browser.harness import SITE, chromium, pages, served_site, wait_until_live

from .report import Row, spread

STARTS = 3
FRAME = 1000 / 60

RECORD_LIVE = """new MutationObserver(() => {
    if (!document.querySelector(".bayes-explorer:not([data-state=live])")) {
        window.liveAt ??= performance.now();
    }
}).observe(document, {subtree: true, attributeFilter: ["data-state"]});"""

BARE_START = """async ([folder, wheel]) => {
    const code = `import { loadPyodide } from "${folder}pyodide/pyodide.mjs";
        (await loadPyodide({packages: ["${folder}${wheel}"]})).runPython("import numpy");
        postMessage(0);`;
    const address = URL.createObjectURL(new Blob([code], {type: "text/javascript"}));
    await new Promise((done) => (new Worker(address, {type: "module"}).onmessage = done));
    return performance.now();
}"""

TIME_UPDATES = """async (form) => {
    const sliders = form.querySelectorAll("[type=range]"), times = [];
    form.scrollIntoView({behavior: "instant"});
    for (let move = 0; move < 100; move++) {
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        const slider = sliders[move % sliders.length], start = performance.now();
        const share = (move * 0.618034) % 1;
        slider.value = slider.min * (1 - share) + slider.max * share;
        await new Promise((done) => {
            const watcher = new MutationObserver(() => done(watcher.disconnect()));
            watcher.observe(form, {childList: true});
            slider.dispatchEvent(new Event("input", {bubbles: true}));
        });
        form.getBoundingClientRect();
        times.push(performance.now() - start);
    }
    return times;
}"""


def bare_start(browser: Any, site: str) -> float:
    (wheel,) = SITE.glob("_static/bayes/numpy-*.whl")
    with browser.new_page() as page:
        page.goto(f"{site}_static/bayes/book.css")  # an empty page of the same origin
        return page.evaluate(BARE_START, [f"{site}_static/bayes/", wheel.name])


def our_start(browser: Any, address: str) -> float:
    with browser.new_page() as page:
        page.add_init_script(RECORD_LIVE)
        page.goto(address)
        wait_until_live(page)
        return page.evaluate("liveAt")


def rows() -> Iterator[Row]:
    timings = []
    with chromium() as browser, served_site() as site:
        for path in pages():
            if "data-explorer=" not in (SITE / path).read_text(encoding="utf-8"):
                continue
            starts = [
                (our_start(browser, site + path), bare_start(browser, site)) for _ in range(STARTS)
            ]
            ours, bare = (median(times) / 1000 for times in zip(*starts, strict=True))
            with browser.new_page() as page:
                page.goto(site + path)
                wait_until_live(page)
                times = page.locator(".bayes-explorer").first.evaluate(TIME_UPDATES)
            timings.append((median(times), ours, ours / bare))
    updates, seconds, ratios = zip(*timings, strict=True)
    frames, start = max(updates) / FRAME, max(ratios)
    work = "Explorer in the page, worst"
    yield Row(work, "60 Hz frame", frames, "≤ 1", frames <= 1, spread(updates, "ms"))
    work = "Page goes live, worst"
    yield Row(work, "bare Pyodide", start, "≤ 1.25", start <= 1.25, spread(seconds, "s"))
