"""Typing and clicking in Chromium while answers are late, fail, or never come."""

import re
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

IADD3 = "/encode?arch=sm90&text=IADD3+R0,+R1,+R2,+RZ"
MOV = "/decode?arch=vega&hex=bytes:0202007e"
GROUP = "/decode?arch=r700&kind=alu&at=0x8&hex=bytes:01a01f009000000001a49f80100000200000204000006040"
PROXY_PAGE = "<html><head><title>502 Bad Gateway</title></head><body><h1>Bad Gateway</h1></body></html>"
FAILURES = {
    "offline": lambda route: route.abort("internetdisconnected"),
    "proxy": lambda route: route.fulfill(status=502, content_type="text/html", body=PROXY_PAGE),
    "busy": lambda route: route.fulfill(response=route.fetch(url=urljoin(route.request.url, "/gone")), status=503),
    "sign-in": lambda route: route.fulfill(status=200, content_type="text/html", body=PROXY_PAGE),
}


class Network:
    """Stands between a page and its htmx requests."""

    def __init__(self, page):
        self._held, self._treat = [], None
        page.route("**/*", self._route)

    def _route(self, route):
        is_htmx = "hx-request-type" in route.request.headers
        (self._treat if self._treat and is_htmx else type(route).continue_)(route)

    def hold(self):
        self._treat = lambda route: self._held.append(route)

    def fail(self, how):
        self._treat = FAILURES[how]
        self._release(self._treat)

    def mend(self):
        self._treat = None
        self._release(lambda route: route.continue_())

    def _release(self, treat):
        while self._held:
            treat(self._held.pop(0))


@pytest.fixture
def page(open_page):
    return open_page(may_lose_requests=True)


@pytest.fixture
def network(page):
    return Network(page)


def bit(page, number):
    return page.locator(f".bits button[value='{number}']:visible")


def field(page, name):
    return page.locator(f"#edit-fields [name='f.{name}']")


def expect_text(page, text):
    expect(page.locator("#word-text")).to_have_text(text)


def type_over(page, control, text):
    """Each key waits for its answer, so that the page changes under the typist as often as it can."""
    control.click()
    page.keyboard.press("Control+a")
    for key in text:
        page.keyboard.type(key)
        expect(page.locator(".awaited")).to_have_count(0)


def copied(page):
    expect(page.locator("#announcer")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("path", "name", "typed", "text"),
    [
        (IADD3, "Rb", "0x40", "IADD3 R0, R1, 0x40, RZ"),
        (IADD3, "Rb", "UR12", "IADD3 R0, R1, UR12, RZ"),
        (MOV, "SRC0", "500", "v_mov_b32_e32 v0, 0x1f4"),
        ("/encode?arch=vega&text=s_mov_b32+s0,+0x1f4", "LITERAL", "s12", "s_mov_b32 s0, s12"),
        (GROUP, "SRC1_SEL", "5.25", re.compile(r"5\.25\)")),
    ],
)
def test_an_input_keeps_its_focus_and_keys_as_the_variant_changes(page, path, name, typed, text):
    page.goto(path)
    before = page.locator("#word-text").text_content()
    type_over(page, field(page, name), typed)
    expect_text(page, text)
    expect(page.locator("input:focus")).to_have_value(typed)
    page.go_back()
    expect_text(page, before)


def test_typing_goes_on_when_the_value_moves_to_a_field_with_a_list(page):
    page.goto("/encode?arch=sm90&text=BRA.DIV+UR6,+0xd0")
    type_over(page, field(page, "URa"), "P1")
    expect_text(page, "BRA.DIV P1, 0xd0")
    for key in ("Backspace", "2"):
        page.keyboard.press(key)
    expect_text(page, "BRA.DIV P2, 0xd0")
    page.keyboard.press("Enter")
    expect(page.locator("select:focus")).to_have_value("2")


def test_keys_typed_into_two_fields_ahead_of_the_answers_all_count(page, network):
    page.goto(IADD3)
    network.hold()
    for name, typed in (("Rb", "0x40"), ("Rd", "R1")):
        field(page, name).select_text()
        page.keyboard.type(typed)
    network.mend()
    expect_text(page, "IADD3 R1, R1, 0x40, RZ")
    page.keyboard.type("7")
    expect_text(page, "IADD3 R17, R1, 0x40, RZ")


@pytest.mark.parametrize(("text", "is_offered"), [("v_mov_b32 v1, 0", False), ("v_add_co_u32 v0, vcc", True)])
def test_tab_leaves_a_whole_operand_alone(page, text, is_offered):
    page.goto("/encode?arch=vega")
    page.locator("#code").press_sequentially(text[:-1])
    with page.expect_response(lambda answer: parse_qs(urlsplit(answer.url).query).get("text") == [text]):
        page.keyboard.type(text[-1])
    expect(page.locator("#completions")).to_be_visible(visible=is_offered)
    page.keyboard.press("Tab")
    expect(page.locator("#code")).not_to_be_focused()
    expect(page.locator("#code")).to_have_value(text)


@pytest.mark.parametrize("how", FAILURES)
def test_failed_flips_are_taken_back_and_can_be_tried_again(page, network, how):
    page.goto(MOV)
    network.hold()
    for number in (0, 17):
        bit(page, number).click()
        expect(bit(page, number)).to_have_text("1")
    network.fail(how)
    expect(page.locator("#announcer")).to_contain_text("The edit was not made")
    assert [bit(page, number).text_content() for number in (0, 17)] == ["0", "0"]
    expect_text(page, "v_mov_b32_e32 v0, s2")
    network.mend()
    page.locator("#announcer").get_by_role("button", name="Try again").dblclick()
    expect_text(page, "v_mov_b32_e32 v1, s3")
    expect(page.locator("#announcer")).to_be_empty()


def test_failed_typing_stays_in_its_input_and_enter_sends_it(page, network):
    page.goto(MOV)
    network.fail("offline")
    type_over(page, field(page, "VDST"), "v12")
    expect(page.locator("#announcer")).to_contain_text("The edit was not made")
    network.mend()
    page.keyboard.press("Enter")
    expect_text(page, "v_mov_b32_e32 v12, s2")


@pytest.mark.parametrize(
    ("how", "path", "box", "typed", "result"),
    [
        ("proxy", "/", "#box", "popc", "POPC"),
        ("offline", "/search", "#query", "popc", "POPC"),
        ("proxy", "/decode", "#code", "bf810000", "s_endpgm"),
        ("offline", "/compare?a=s_nop+1", "#side-b", "s_nop 0", "1 bit differs"),
    ],
)
def test_a_live_form_survives_a_failure(page, network, how, path, box, typed, result):
    page.goto(path)
    network.fail(how)
    page.locator(box).press_sequentially(typed)
    expect(page.locator(".awaited")).to_have_count(0)
    expect(page.locator("#announcer")).to_contain_text("out of date")
    expect(page.locator("body")).not_to_contain_text("Bad Gateway")
    network.mend()
    page.locator("#announcer").get_by_role("button", name="Try again").click()
    expect(page.locator("#result:not(.stale)")).to_contain_text(result)


def test_a_line_that_fails_to_open_says_so_in_its_place(page, network):
    page.goto("/decode?hex=7e000202+bf810000")
    network.fail("proxy")
    page.locator(".line .address").first.click()
    expect(page.locator(".opened")).to_contain_text("502")
    network.mend()
    page.locator(".opened").get_by_role("button", name="Try again").click()
    expect(page.locator(".opened .grid")).to_be_visible()


def test_a_failed_back_says_that_the_page_is_out_of_date(page, network):
    page.goto(MOV)
    bit(page, 0).click()
    expect_text(page, "v_mov_b32_e32 v0, s3")
    network.fail("proxy")
    page.go_back()
    expect(page.locator("#announcer")).to_contain_text("out of date")
    network.mend()
    page.locator("#announcer").get_by_role("button", name="Try again").click()
    expect_text(page, "v_mov_b32_e32 v0, s2")


def test_back_overtakes_a_late_flip(page, network):
    page.goto(MOV)
    bit(page, 0).click()
    expect_text(page, "v_mov_b32_e32 v0, s3")
    network.hold()
    bit(page, 17).click()
    with page.expect_request(lambda request: "hx-history-restore-request" in request.headers):
        page.evaluate("history.back()")
    network.mend()
    expect_text(page, "v_mov_b32_e32 v0, s2")
    expect(page).to_have_url(re.compile(re.escape(MOV)))


@pytest.mark.parametrize(("name", "ending"), [("Bytes", "03 02 02 7e"), ("Copy link", "bytes:0302027e")])
def test_copy_waits_for_the_flips_before_it(page, network, name, ending):
    page.goto(MOV)
    network.hold()
    bit(page, 0).click()
    bit(page, 17).click()
    page.locator("#workbench").get_by_text(name, exact=True).click()
    network.mend()
    assert copied(page).endswith(ending)


def test_typing_in_the_box_is_not_overwritten_by_a_late_flip(page, network):
    page.goto(MOV)
    network.hold()
    bit(page, 0).click()
    page.locator("#code").select_text()
    page.keyboard.type("bf810000")
    network.mend()
    expect_text(page, "s_endpgm")
    expect(page.locator("#code")).to_have_value("bf810000")


@pytest.mark.parametrize("is_slow", [False, True])
def test_repair_pressed_twice_repairs_once(page, network, is_slow):
    page.goto("/decode?arch=vega&hex=7e0a02d1")
    offered = page.locator(".repairs code").first.text_content()
    repair = page.get_by_role("button", name="Repair").first
    if is_slow:
        network.hold()
        repair.click()
        page.keyboard.press("Enter")
        network.mend()
    else:
        repair.dblclick()
    expect_text(page, offered)
    expect(page.locator(".awaited")).to_have_count(0)
    expect_text(page, offered)
    page.go_back()
    expect(page.locator(".identity .badge")).to_have_text("illegal")


def test_an_instruction_mix_that_fails_stops_counting(page, network):
    """Only a function that is too long to analyse has its mix counted on request."""
    upload = {"name": "nops.bin", "mimeType": "application/octet-stream", "buffer": bytes.fromhex("000080bf") * 60_000}
    token = page.request.post("/api/v1/files", multipart={"file": upload}).json()["token"]
    page.goto(f"/files/{token}/0?arch=vega")
    network.fail("offline")
    page.locator(".mix summary").click()
    expect(page.locator(".mix > div")).to_have_text("The server did not answer.Try again")
    network.mend()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".mix-chart")).to_be_visible()
