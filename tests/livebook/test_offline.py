"""Reading offline, against a host that can go down, lose a file or publish a new edition."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.drivers.host import hosted, publish
from tests.drivers.reader import figure, finished, press, run, settled, visit, write

SAVE = "Save the book offline"


@pytest.fixture
def host(project, tmp_path):
    with hosted(shutil.copytree(project / "_build/html", tmp_path / "one")) as host:
        yield host


@pytest.fixture
def page(browser):
    with visit(browser, service_workers="allow") as page:
        yield page


def news(page):
    return page.locator(".save-offline [role=status]")


def keep(page, address):
    page.goto(address)
    expect(news(page)).to_contain_text("is saved")


def unplug(host, page):
    host.broken = ""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def megabytes_shown(page):
    return float(page.locator(".save-amount").text_content().split()[0])


def save_until_held(host, page):
    """Press the button, and wait until the page has all that the host lets through."""
    keep(page, host.address + "book/theory.html")
    host.held = ".wasm"
    press(page, SAVE)
    sizes = {file["path"]: file["size"] for file in host.edition()["files"]}
    (held,) = (size for path, size in sizes.items() if path.endswith(".wasm"))
    pages = sum(sizes[path] for path in host.edition()["pages"])
    # The host stops halfway through the compressed file, which is well into the plain one.
    least = (sum(sizes.values()) - pages - 0.7 * held) / 1e6
    page.wait_for_function(
        "(least) => parseFloat(document.querySelector('.save-amount').textContent) > least",
        arg=least,
    )
    assert megabytes_shown(page) < (sum(sizes.values()) - 0.2 * held) / 1e6
    return held


def assert_python_runs_offline(host, page):
    unplug(host, page)
    page.goto(host.address + "book/chapter.html")
    assert run(page.locator("div.cell").last, "6 * 7") == "42"


def test_a_chapter_that_was_opened_once_works_with_no_network(host, page):
    keep(page, host.address + "book/chapter.html")
    unplug(host, page)
    page.close()  # with whatever it was still fetching
    page, missing = page.context.new_page(), []
    page.on("requestfailed", lambda request: missing.append(request.url))
    page.goto(host.address + "book/chapter.html?figure=wave_form&terms=7#wave-form")
    assert "terms 7," in settled(figure(page, "wave-form"))
    cell = page.locator("div.cell").last
    write(cell, "while True: pass")
    press(cell, "Run")
    press(cell, "Stop")
    finished(cell)
    assert run(cell, "6 * 7") == "42"
    notebook = "fetch('../_sources/book/chapter.ipynb').then((answer) => answer.json())"
    assert page.evaluate(notebook)["cells"]
    assert set(missing) <= {host.address + "edition.json"}

    page.goto(host.address + "search.html?q=marmelade")  # misspelt, so it needs all of search
    expect(page.locator(".search-results li")).to_have_count(1)
    page.goto(host.address + "book/theory.html")
    expect(page.locator("h1")).to_have_text("This page is not saved")
    expect(page.get_by_role("link")).to_have_text(["Chapter"])


def test_saving_outlasts_the_worker_and_a_dropped_link(host, page):
    size = save_until_held(host, page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")  # as a browser does when an event runs long
    unplug(host, page)
    host.let_go()
    expect(news(page)).to_contain_text("The book is not saved: the connection was lost.")
    host.asked.clear()
    host.broken = None
    expect(news(page)).to_have_text("The whole book is saved.")
    (start,) = (start for path, start in host.asked if path.endswith(".wasm"))
    assert start > size / 4
    assert not [path for path, _ in host.asked if path.endswith(".zip")]
    assert_python_runs_offline(host, page)
    page.goto(host.address)
    expect(page.locator("article h1")).to_contain_text("Front page")
    expect(news(page)).to_have_text("The whole book is saved.")


@pytest.mark.parametrize("ranges", [True, False], ids=["ranges", "no ranges"])
def test_saving_goes_on_from_the_next_page(host, page, ranges):
    size = save_until_held(host, page)
    host.held, host.ranges = None, ranges
    host.asked.clear()
    page.goto(host.address + "search.html")
    expect(news(page)).to_have_text("The whole book is saved.")
    starts = [start for path, start in host.asked if path.endswith(".wasm")]
    assert starts[0] > size / 4
    assert starts[1:] == ([] if ranges else [0])
    assert_python_runs_offline(host, page)


def test_a_second_tab_waits_its_turn_and_finishes_the_book(host, page):
    save_until_held(host, page)
    host.held = None
    other = page.context.new_page()
    other.goto(host.address + "search.html")
    other.wait_for_function("navigator.locks.query().then(({pending}) => pending.length)")
    page.close()
    expect(news(other)).to_have_text("The whole book is saved.")
    assert len([path for path, start in host.asked if path.endswith(".wasm") and not start]) == 1


def test_a_stalled_link_is_named_and_tried_again(host, page):
    page.clock.install()
    save_until_held(host, page)
    while "nothing has arrived for 20 seconds" not in (said := news(page).text_content()):
        assert "Saving the book" in said
        page.clock.fast_forward(20_000)
    host.held = None
    page.clock.fast_forward(60_000)
    expect(news(page)).to_have_text("The whole book is saved.")


def test_full_storage_is_named_and_the_button_goes_on_when_there_is_room(host, page):
    devtools = page.context.new_cdp_session(page)
    origin = {"origin": host.address.removesuffix("/one/")}
    devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 12e6})
    keep(page, host.address + "book/theory.html")
    press(page, SAVE)
    expect(news(page)).to_contain_text("The book is not saved: this browser has no room")
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    press(page, SAVE)
    expect(news(page)).to_have_text("The whole book is saved.")


def test_a_file_that_the_host_alters_is_not_saved(host, page):
    with (host.site / "book/theory.html").open("a") as file:
        file.write("<!-- hosted for free -->")
    page.goto(host.address + "book/theory.html")
    expect(news(page)).to_contain_text("This page is not saved: the site is being updated, or its")
    unplug(host, page)
    page.reload()
    expect(page.locator("h1")).to_have_text("This page is not saved")


def test_a_new_edition_shows_at_once_and_replaces_the_saved_one_whole(host, page):
    addresses = [host.address + f"book/{name}.html" for name in ("index", "theory")]
    neighbour = shutil.copytree(host.site, host.site.with_name("two"))
    next_door = addresses[1].replace("/one/", f"/{neighbour.name}/")

    def saved_editions():
        unplug(host, page)
        found = []
        for address in [*addresses, next_door]:
            keep(page, address)  # so its scripts are there too
            found.append(page.get_by_text("Second edition").count())
        host.broken = None
        return found

    for address in [next_door, *addresses]:
        keep(page, address)
    host.broken = ""  # the browser looks for an update when it likes, and must not see half of one
    publish(host.site, "Second edition")
    host.broken = "book/index.html"  # the update is cut short
    page.goto(addresses[1])
    expect(page.get_by_text("Second edition")).to_be_visible()
    expect(news(page)).to_contain_text("The earlier edition is still here, but the new one is not")
    page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update())")
    page.goto("about:blank")  # with no tab open, a worker that was waiting would take over
    assert saved_editions() == [0, 0, 0]

    keep(page, addresses[1])
    assert saved_editions() == [1, 1, 0]
    keep(page, addresses[1])
    kept = """async (site) => (await (await caches.open(`livebook ${site}`)).keys())
        .filter(({url}) => url.endsWith("/offline.js")).length"""
    assert page.evaluate(kept, host.address) == 1


def test_a_reader_exports_their_work_after_the_site_is_taken_down(host, page):
    chapter = host.address + "book/chapter.html"
    keep(page, chapter)
    write(page.locator("div.cell").last, "6 * 7")
    host.instead = lambda path: (404,)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    check = "navigator.serviceWorker.ready.then((w) => w.update()).catch((error) => error.message)"
    assert "404" in page.evaluate(check)
    page.goto("about:blank")
    page.goto(chapter)
    assert run(page.locator("div.cell").last) == "42"
    press(page, "My work")
    for name in ("Export my work", "Download my notebook"):
        with page.expect_download() as download:
            press(page.get_by_role("dialog"), name)
        assert "6 * 7" in json.dumps(json.loads(download.value.path().read_text()))


def test_a_saved_page_stands_in_for_any_refusal_and_no_other_page_does(host, page):
    search = host.address + "search.html?q=marmalade"
    keep(page, host.address + "book/theory.html")
    devtools = page.context.new_cdp_session(page)
    with hosted(host.site) as elsewhere:
        elsewhere.instead = lambda path: (200,)
        answers = [(status,) for status in (401, 403, 404, 410, 429, 500, 503, 200)]
        for answer in [*answers, (302, "/login"), (302, elsewhere.address)]:
            host.instead = lambda path, answer=answer: (200,) if path == "/login" else answer
            shown = f"The host says {200 if answer[0] == 302 else answer[0]}"
            devtools.send("Network.clearBrowserCache")
            page.goto(host.address + "book/chapter.html")
            expect(page.locator("h1")).to_have_text(shown)
            page.goto(search)
            expect(page.locator(".search-results li")).to_have_count(1)
            expect(news(page)).to_contain_text("This page is saved. The site is not serving it")
        page.get_by_role("link", name="See what it shows.").click()
        expect(page.locator("h1")).to_have_text(shown)


def test_an_open_page_keeps_the_worker_from_falling_idle(host, page):
    page.clock.install()
    keep(page, host.address + "book/theory.html")
    with page.expect_response(lambda response: response.from_service_worker) as beat:
        page.clock.fast_forward(25_000)  # Firefox allows 30 s
    assert beat.value.ok


def test_a_host_that_drops_the_ending_of_an_address_still_shows_its_new_edition(host, page):
    host.instead = lambda path: path.endswith("theory.html") and (308, path.removesuffix(".html"))
    keep(page, host.address + "book/theory.html")
    host.broken = ""
    publish(host.site, "Second edition")
    host.broken = None
    keep(page, host.address + "book/theory.html")
    expect(page.get_by_text("Second edition")).to_be_visible()
    unplug(host, page)
    for name in ("theory", "theory.html"):
        page.goto(f"{host.address}book/{name}")
        expect(page.get_by_text("Second edition")).to_be_visible()
