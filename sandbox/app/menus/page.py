"""The former name of `menu_page`."""

from sandbox.app.menus.menu_page import caption, page

__all__ = ["caption", "page"]
