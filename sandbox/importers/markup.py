"""Streams the elements of an XML file, for the GPX and SVG readers."""

from collections.abc import Callable
from xml.parsers import expat

from sandbox.core.errors import SandboxError


def parse_xml(
    data: bytes,
    on_start: Callable[[str, dict[str, str]], object],
    on_end: Callable[[str], object] | None = None,
) -> None:
    """Tags come as they are written, with any namespace prefix."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = on_start
    parser.EndElementHandler = on_end
    parser.EntityDeclHandler = _refuse_entity
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two: a bad encoding
        raise SandboxError(f"not well-formed XML: {error}") from None


def local_name(tag: str) -> str:
    return tag.rpartition(":")[2].lower()


def _refuse_entity(name: str, *_: object) -> None:
    """An entity can name another file, or swell to any size."""
    raise SandboxError(f"it defines the XML entity {name[:40]!r}; save it as a plain file")
