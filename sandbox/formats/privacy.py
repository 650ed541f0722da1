"""Takes out of a track or a setup the words that say where someone lives or keeps their files.

Only words change, so what is sent drives the same and has the same fingerprint.
"""

import re
from typing import TypeVar, cast

from sandbox.formats.files import slug
from sandbox.formats.validation import Model
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import SideRoad, TrackSpec, Zone, layout_key, venue_of
from sandbox.vehicle.setup import CarSetup

Sent = TypeVar("Sent", bound=TrackSpec | CarSetup)

_GAP = "…"
_SHORTEST_STREET_NAME = 3
_LETTERS_IN_FILE_NAME = 16
_PATH = re.compile(
    r"""(?:(?<![^\s("'“=])(?:~|/[^\s/]+)/|\b[A-Za-z]:[\\/](?!/)|\\\\\w|file://)"""
    r"""(?:[^\n]*?\.[A-Za-z]\w{1,6}\b(?![\\/])|\S*)"""  # to the file's ending, over any spaces
)
_DEGREES = r"[NSEW]?[-−]?\d{1,3}(?:[.,]\d{2,}°?|°[\d\s.'\"\u2032\u2033]*)(?: ?[NSEW]\b)?"
_COORDINATES = re.compile(rf"(?<![\d:]){_DEGREES}(?:[\s,;/_]+(?:lo?ng?\W+)?{_DEGREES})+")
# The course's own streets are not in the track, so one in a name is known only by its form.
_WORD = r"[^\W_a-zß-ÿ][\w'’.-]*"
_STREET = re.compile(
    rf"(?:{_WORD} )+(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd|Way|Close|Court"
    r"|Crescent|Terrace|Place|Parkway|Highway|Straße|Strasse|Weg|Allee)\b"
    rf"|\b(?:Rue|Avenue|Boulevard|Chemin|Via|Viale|Calle|Carrer|Avenida|Rua|Ulica)(?: \w+){{0,2}}"
    rf" {_WORD}(?: {_WORD})*"
    r"|\w{2,}(?:straße|strasse|gasse|weg|straat|laan|gatan|vägen|veien|vej|katu|通り)\b"
    r"|(?:\w+ )?(?i:улица|проспект)(?: \w+)?"
)


def is_real_place(track: TrackSpec) -> bool:
    """Towns that earlier versions imported are known by their credit."""
    return track.real_place or "openstreetmap" in track.credit.lower()


def for_sending(value: Sent) -> Sent:
    """Without file paths and, for a real place, street names and coordinates. The credit stays."""
    if isinstance(value, TrackSpec):
        return cast("Sent", _track_for_sending(value))
    name, description = (_PATH.sub(_GAP, text) for text in (value.name, value.description))
    return _with(value, name=name, description=description)


def _track_for_sending(track: TrackSpec) -> TrackSpec:
    def layout_name(name: str) -> str:
        numbers = {each: number for number, each in enumerate(track.layout_names, 1)}
        return f"Unnamed {numbers.get(name, 0)}" if _tells(name, track) else name

    def zones(zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
        return tuple(_with(zone, name="") if _tells(zone.name, track) else zone for zone in zones)

    def side_roads(roads: tuple[SideRoad, ...]) -> tuple[SideRoad, ...]:
        return tuple(_with(road, name="") for road in roads) if is_real_place(track) else roads

    def car(setup: CarSetup) -> CarSetup:
        name, words = (text_for_sending(text, track) for text in (setup.name, setup.description))
        return _with(setup, name=name, description=words)

    event, challenge = track.event, track.challenge
    if event:
        spellings = {layout_key(name): name for name in track.layout_names}
        event = _with(
            event,
            name=text_for_sending(event.name, track),
            author=_PATH.sub(_GAP, event.author),
            layout=event.layout
            and layout_name(spellings.get(layout_key(event.layout), event.layout)),
            car=car(event.car),
        )
    if challenge:
        ghost = challenge.ghost
        ghost = ghost and _with(ghost, name=_PATH.sub(_GAP, ghost.name), car=car(ghost.car))
        challenge = _with(challenge, car=text_for_sending(challenge.car, track), ghost=ghost)
    origin = track.origin and _with(
        track.origin,
        name=name_for_sending(venue_of(track)),
        layout=layout_name(track.origin.layout),
        zones=zones(track.origin.zones),
        side_roads=side_roads(track.origin.side_roads),
    )
    return _with(
        track,
        name=name_for_sending(track),
        description=text_for_sending(track.description, track),
        author=_PATH.sub(_GAP, track.author),
        zones=zones(track.zones),
        side_roads=side_roads(track.side_roads),
        layout_name=layout_name(track.layout_name),
        layouts=tuple(
            _with(layout, name=layout_name(layout.name), zones=zones(layout.zones))
            for layout in track.layouts
        ),
        origin=origin,
        imported_as="",
        event=event,
        challenge=challenge,
    )


def name_for_sending(track: TrackSpec) -> str:
    """For titles and file names."""
    if _tells(track.name, track):
        return f"Somewhere {shape_fingerprint(track)[:4].upper()}"
    return track.name


def file_name_for_sending(name: str, track: TrackSpec) -> str:
    """Of a replay, which is usually named after its track."""
    begins_as_track = name.startswith(slug(track.name)[:_LETTERS_IN_FILE_NAME])
    as_words = re.sub("[-_]", " ", name).title()
    if _tells(as_words, track) or (begins_as_track and _tells(track.name, track)):
        return "A replay"
    return name


def text_for_sending(text: str, track: TrackSpec) -> str:
    """Any words about the track, such as why a lap on it is void."""
    text = _PATH.sub(_GAP, text)
    if track.imported_as:
        text = re.sub(
            rf"(?<!\w){re.escape(track.imported_as)}(?!\w)", _GAP, text, flags=re.IGNORECASE
        )
    if not (text and is_real_place(track)):
        return text
    streets = {road.name for road in venue_of(track).side_roads if road.kind == "street"}
    for street in sorted(streets, key=len, reverse=True):
        if len(street) >= _SHORTEST_STREET_NAME and street.casefold() in text.casefold():
            whole = rf"(?<![a-z]){re.escape(street)}(?![a-z])"
            text = re.sub(whole, _GAP, text, flags=re.IGNORECASE)
    text = _COORDINATES.sub(_GAP, text)
    is_public_circuit = track.theme == "circuit"  # such as Road Atlanta
    return text if is_public_circuit else _STREET.sub(_GAP, text)


def real_place_notice(track: TrackSpec, keep_names: bool = False) -> str | None:
    """To be said once, when the track is shared."""
    if not is_real_place(track):
        return None
    notice = "This is a real place, and its shape can be recognized on a map."
    if keep_names:
        return notice
    name = name_for_sending(track)
    called = f", and it is called “{name}”" if name != track.name else ""
    return f"{notice} Street names are left out{called}."


def _tells(text: str, track: TrackSpec) -> bool:
    return text_for_sending(text, track) != text


def _with(value: Model, **changes: object) -> Model:
    return value.model_copy(update=changes)
