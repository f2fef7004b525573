from campaigns.models import Campaign
from tests.party import Party


def test_the_account_menu_stays_beside_the_brand_however_long_the_campaigns_name(visit):
    party = Party("dune")
    Campaign.objects.update(name="La campana que suena bajo el río")
    page = visit(party.gm, party.campaign, locale="es")
    assert page.locator(".top .name").inner_text().startswith("La campana")
    for width in (390, 800, 1000, 1200, 1600):
        page.set_viewport_size({"width": width, "height": 800})
        brand, menu = (page.locator(f".top {part}").bounding_box() for part in (".brand", ".account"))
        assert menu["y"] < brand["y"] + brand["height"] and menu["x"] > width / 2, width
        assert page.locator(".top .tabs").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth"), width
