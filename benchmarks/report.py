"""Times the report on a stand-in for the Bible paper's 132 conditions, with 6,000 test verses each.

    python -m benchmarks.report FOLDER

The stand-in is made in FOLDER, and used again if it is there.
"""

import shutil
import sys
import time
from pathlib import Path

from hexapla.evaluate.scores import current_scores
from hexapla.layout import grid
from hexapla.model.manifest import SEGMENTER
from hexapla.report.build import write_report
from tests.support.browser import browser_tab
from tests.support.results import add_segmenter, finish, make_project, write_corpora

SEGMENTATIONS = ["tok", "syl", "bpe-8k", "bpe-16k"]
DICTIONARY = ["base", "dict", "w2w", "w2w-rnd"]
WORD_BY_WORD, BACK = ([f"{kind}-{n}x" for n in range(1, 8)] for kind in ("wbw", "bt"))
MIXES = {
    "swh-eng": DICTIONARY + WORD_BY_WORD + BACK,
    "eng-swh": DICTIONARY,
    "ita-eng": DICTIONARY[:2] + BACK,
    "eng-ita": DICTIONARY[:2],
}


def stand_in(folder):
    project, layout = make_project(
        folder,
        [{"directions": [d], "segmentations": SEGMENTATIONS, "data": m} for d, m in MIXES.items()],
    )
    write_corpora(project, layout, train=21_000, dev=3000, test=6000)
    for condition in grid(project):
        if current_scores(project, layout, condition):
            continue
        # Scoring is not what is timed, so a mix's other segmentations get copies of the first's.
        first = condition._replace(segmentation=SEGMENTATIONS[0])
        if condition == first:
            mix = project.mix(condition.data)
            error_rate = 0.6 + 0.01 * (mix.word_by_word - mix.back_translation**0.5)
            finish(project, layout, condition, error_rate)
        else:
            shutil.copytree(
                layout.condition(first), layout.condition(condition), dirs_exist_ok=True
            )
    for condition in grid(project):
        if condition.data == "base" and not (layout.model(condition) / SEGMENTER).exists():
            add_segmenter(project, layout, condition)
    return project, layout


def time_opening(report):
    """Seconds until the page has drawn: by the clock, and in all of Chromium's processes."""
    with browser_tab() as tab:
        devtools = tab.page.context.browser.new_browser_cdp_session()

        def now():
            processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
            return time.perf_counter(), sum(process["cpuTime"] for process in processes)

        tab.page.screenshot()  # Waits until the browser itself has started.
        start = now()
        tab.page.goto(report.resolve().as_uri())
        tab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        end = now()
        assert tab.page.locator("#example-list li").count() and not tab.errors
    return end[0] - start[0], end[1] - start[1]


def main(folder):
    project, layout = stand_in(folder)
    print(f"{len(grid(project))} conditions")
    wall, cpu = time.perf_counter(), time.process_time()
    write_report(project, layout)
    print(f"made in {time.perf_counter() - wall:.1f} s ({time.process_time() - cpu:.1f} s of CPU)")
    print(f"{layout.report.stat().st_size / 1e6:.1f} MB")
    print("opened in {:.1f} s ({:.1f} s of CPU)".format(*time_opening(layout.report)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
