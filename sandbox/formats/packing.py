"""A track or a setup in as few bytes as can simply be had, for a code and for a card's pixels.

It is JSON in a zlib stream. A list of tables is written column by column, coordinates as steps from
one to the next, and the compressor begins with a vocabulary, so that no key is spelled out.
"""

import json
import re
import zlib
from itertools import accumulate, pairwise
from typing import Any

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Table
from sandbox.formats.toml_files import MAX_BYTES, MAX_TABLES, check_size

_COLUMNS = "#"
"""The one key of a table that stands for a list of tables."""
_COORDINATES = ("x", "y", "z")
_SCALES = (1, 10, 100, 1000)
"""A column named "x/10" holds steps in tenths."""
_FEWEST_ROWS = 3
_BASE64_TEXT = re.compile(r'(?<=")([A-Za-z0-9+/=]{200,})')
_ZLIB_OR_GZIP = 47
"""The `wbits` with which zlib takes either header. Codes of formats 1 and 2 are gzip."""

VOCABULARY = (
    b'"gymkhana":{"start":{"x":"gates":{"#":{"heading_deg":["circle-left","circle-right"],"stop":'
    b'"cone_penalty":"credit":"\xc2\xa9 OpenStreetMap contributors","real_place":true,"removed":'
    b'"theme":"forest","harbor","city","circuit","desert","snow","seed":"coast":"terrain":'
    b'"scenery":{"#":{"size":["variant":["container","house","tent","tree","pine","lamp","stand",'
    b'"buildings":{"#":{"height":["areas":{"#":{"kind":["water","woods","park"],"run_up":'
    b'"run_out":"side_roads":[{"kind":"pit","fork","shortcut","street","counts":false,'
    b'"barriers":true,"spread_profile":true,"layout_name":"layouts":[{"name":"via":{"#":{'
    b'"closed":false,"runoff":"patches":{"#":{"surface":["asphalt","gravel","grass","ice","wet",'
    b'"road":true,"props":{"#":{"kind":["tires","barrel","clips":"zones":[{"edge":"depth":'
    b'"weight":"curbs":["none","both","walls":["left","right","radius":["bank_deg":['
    b'"straight":[true,null,null,null,null,"width":[null,"z":[null,'
    b'"challenge":{"shape":"car":"Rookie","time":"score":"judged":true,"ghost":{"name":"physics":3,'
    b'"start":"penalty":"sectors":["path":"event":{"name":"mode":"time","free","judged","layout":'
    b'"reverse":true,"assist":"off","minimal","light","full","car":{"name":"description":"A '
    b'"body":{"mass":1200,"yaw_inertia":1800,"wheelbase":2.5,"front_weight":0.5,"cg_height":0.4,'
    b'"track_width":1.5,"length":4.3,"width":1.7,"drag_area":0.7,"roll_balance":0.5,'
    b'"front_downforce":0.1,"rear_downforce":0.3},"tires":{"radius":0.3,"inertia":1.2,'
    b'"pneumatic_trail":0.03,"front":{"model":"linear","cornering_stiffness":18,"max_grip":1.1,'
    b'"longitudinal_grip":1.08,"relaxation_length":0.3,"load_sensitivity":0.1,"nominal_load":3000},'
    b'"rear":{"cornering_stiffness":20,"max_grip":0.9,"shape":1.3,"heat":{"start_temperature":60,'
    b'"best_temperature":90,"window":80,"front_pressure":"rear_pressure":2,"life":12}},'
    b'"engine":{"idle_rpm":"redline_rpm":7000,"inertia":0.1,"torque_curve":{"#":{"rpm":[1000,3000,'
    b'"torque":[],"turbo":{"share":0.3,"lag":0.3}},"drivetrain":{"layout":"awd","gears":[],'
    b'"final_drive":3.9,"differential":"welded","shift_time":0.1},"brakes":{"torque":5000,'
    b'"front_bias":0.6,"abs":true,"handbrake_torque":3500},"steering":{"lock_deg":55,'
    b'"rate_deg_s":600,"ackermann":0.1},"suspension":{"caster_deg":7,"front":{"spring_rate":40000,'
    b'"anti_roll_bar":20000,"damping":3000,"camber_deg":-2.5,"camber_gain":0.6,"toe_deg":-0.1},'
    b'"rear":{"spring_rate":}},"appearance":{"style":"coupe","hatchback","sedan","color":"#",'
    b'"accent":"#"}}{"kind":"car","format":3,{"kind":"track","format":3,"name":"",'
    b'"author":"Drift Sandbox","description":" through the corner, and then with a ","width":12,'
    b'"points":[{"x":0,"y":0},{"x":"points":[{"#":{"x/1":[],"y/1":[]}},{"#":{"x/10":[],"y/10":['
)
"""Part of the format: with one byte changed, no code that was made before would open."""


def pack(table: Table, source: object) -> bytes:
    check_size(_json(table), source)
    packer = zlib.compressobj(9, memLevel=9, zdict=VOCABULARY)
    packed: list[bytes] = []
    # In a block of its own, Base64 shrinks back to the bytes that it stands for.
    for piece in _BASE64_TEXT.split(_json(_in_columns(table))):
        packed += packer.compress(piece.encode()), packer.flush(zlib.Z_BLOCK)
    return b"".join((*packed, packer.flush()))


def unpack(data: bytes, source: object) -> Table:
    """Whatever follows the end of the stream is ignored."""
    inflater = zlib.decompressobj(_ZLIB_OR_GZIP, VOCABULARY)
    rows = 0

    def in_rows(table: Table) -> Table | list[Table]:
        nonlocal rows
        if _COLUMNS not in table:
            return table
        columns = dict(_plain_column(*column) for column in table[_COLUMNS].items())
        rows += max(map(len, columns.values()))
        if rows > MAX_TABLES:
            raise SandboxError(f"{source}: too large; the limit is {MAX_TABLES:,} points in all")
        return [
            {key: value for key, value in zip(columns, row, strict=True) if value is not None}
            for row in zip(*columns.values(), strict=True)
        ]

    try:
        text = inflater.decompress(data, MAX_BYTES + 1).decode(errors="replace")
        check_size(text, source)
        if not inflater.eof:
            raise SandboxError(f"{source}: it is cut short or damaged; ask for a whole copy")
        table = json.loads(text, object_hook=in_rows)
    except (zlib.error, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise SandboxError(f"{source}: it is damaged; ask for another copy")
    return table


def _json(table: Table) -> str:
    return json.dumps(table, ensure_ascii=False, separators=(",", ":"))


def _in_columns(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_columns(item) for key, item in value.items()}
    if not isinstance(value, list):
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if len(value) < _FEWEST_ROWS or not all(row and isinstance(row, dict) for row in value):
        return [_in_columns(item) for item in value]
    keys = dict.fromkeys(key for row in value for key in row)
    return {_COLUMNS: dict(_packed_column(key, [row.get(key) for row in value]) for key in keys)}


def _packed_column(key: str, values: list[Any]) -> tuple[str, list[Any]]:
    if key in _COORDINATES and all(isinstance(value, float) for value in values):
        for scale in _SCALES:
            whole = [round(value * scale) for value in values]
            if [number / scale for number in whole] == values:
                return f"{key}/{scale}", [after - before for before, after in pairwise([0, *whole])]
    return key, [_in_columns(value) for value in values]


def _plain_column(name: str, values: object) -> tuple[str, list[Any]]:
    if not isinstance(values, list):
        raise TypeError("a column is a list")
    key, _, scale = name.partition("/")
    if not scale:
        return key, values
    steps_in_a_meter = float(scale)
    return key, [number / steps_in_a_meter for number in accumulate(map(float, values))]
