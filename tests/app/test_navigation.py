from typing import get_args

import grimp

from sandbox.app import navigation
from sandbox.gui.screen import BaseScreen


def test_every_name_leads_to_a_screen():
    names = get_args(navigation.ScreenName)
    assert set(names) == set(navigation.SCREENS)
    assert all(issubclass(navigation.screen_class(name), BaseScreen) for name in names)


def test_no_screen_imports_another():
    graph = grimp.build_graph("sandbox", cache_dir=None)
    screens = {f"sandbox.app.{route.partition(':')[0]}" for route in navigation.SCREENS.values()}
    reached = {screen: graph.find_upstream_modules(screen) & screens for screen in screens}
    assert {screen: others for screen, others in reached.items() if others} == {}
