"""Every kind of page: accessible in both themes, and no wider than a phone."""

from axe_playwright_python.sync_playwright import Axe

PAGES = [
    "/",
    "/search?q=fma",
    "/isa/r700",
    "/isa/sm90/I2I",
    "/isa/r700/MULADD/MULADD_OP3",
    "/formats/vega/SOPK",
    "/tables/r700",
    "/tables/r700/bank_swizzle",
    "/primer/sass",
    "/decode?arch=sm90&hex=0x0000000200007238+0x000ff80000003000&flip=16",
    "/decode?hex=7e000202+bf810000",
    "/encode?arch=vega&text=v_mov_b32+v0,+q2",
    "/compare?a=7e000202&b=7e020203",
    "/compare/vega/gfx906",
    "/compare/sm90/sm100/I2I",
    "/encode?arch=sm90&text=a:LDG.E+R4,desc[UR4][R2.64];FADD+R4,R4,R5;@P0+BRA+a;BRX+R0&follow=at-10-r-R4",
    "/diff?old=v_mov_b32+v0,s2%0As_nop+0&new=v_mov_b32+v1,s2",
    "/docs",
    "/isa/sm90/I2J",
]
# Long lists repeat one pattern, and checking the contrast of every copy would take most of a minute.
_REPEATS = (
    ":is(.index, tbody, .bits, .hits, .chips, .listing) > :nth-child(n+9), option:not(:checked), "
    "main > :is(section, figure):nth-of-type(n+2), details.map:not([open])"
)
# Only colours change with the theme, and only what scrolls with the width.
_EVERY_RULE = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
_LOOKS = _EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}


def test_pages_fit_the_screen_and_have_no_serious_findings(page):
    axe, faults = Axe().axe_script, []
    for path in PAGES:
        page.goto(path)
        for width in (1440, 390):
            page.set_viewport_size({"width": width, "height": 900})
            if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
                faults.append(f"{path} scrolls sideways at {width} pixels")
        page.locator(_REPEATS).evaluate_all("all => all.forEach(element => element.remove())")
        page.evaluate(axe)
        for theme, width, rules in (("dark", 390, _LOOKS), ("light", 1440, _EVERY_RULE)):
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size({"width": width, "height": 900})
            faults += [
                f"{path}, {theme}: {found['id']}: {found['nodes'][0]['html'][:150]}"
                for found in page.evaluate("rules => axe.run(rules).then(results => results.violations)", rules)
                if found["impact"] in ("serious", "critical")
            ]
    assert not faults, "\n".join(faults)
