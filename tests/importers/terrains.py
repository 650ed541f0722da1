"""Made-up land in each form that heights come in. A `land` is a function of x and y in meters."""

import io
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from PIL import Image, TiffImagePlugin
from pyproj import Transformer

ORIGIN = 13.7, 45.3
"""Where `sources.degrees` puts a line's first place."""


def hillside(x, y):
    return 800 + 0.06 * x + 0.03 * y


def in_meters(longitude, latitude, origin=ORIGIN):
    return (longitude - origin[0]) * 78_430, (latitude - origin[1]) * 111_138


def srtm(land, west=13, south=45, origin=ORIGIN):
    steps = np.linspace(0, 1, 1201)
    heights = land(*in_meters(west + steps, south + 1 - steps[:, None], origin))
    return np.nan_to_num(heights, nan=-32768).round().astype(">i2").tobytes()


def geotiff(land, code=4326, pixel=30.0, pixel_is_point=False, tags=(), keys=(), **saving):
    """240 pixels square around the origin, in the coordinate system with this EPSG code."""
    to_map = Transformer.from_crs(4326, code, always_xy=True)
    step = pixel / 111_000 if code == 4326 else pixel
    left, top = np.add(to_map.transform(*ORIGIN), (-120 * step, 120 * step))
    along = (np.arange(240) + (0 if pixel_is_point else 0.5)) * step
    degrees = to_map.transform(*np.meshgrid(left + along, top - along), direction="INVERSE")
    geo_keys = {1024: 2, 2048: code} if code == 4326 else {1024: 1, 3072: code}
    geo_keys |= {1025: 1 + pixel_is_point} | dict(keys)
    entries = [each for key, value in sorted(geo_keys.items()) for each in (key, 0, 1, value)]
    directory = TiffImagePlugin.ImageFileDirectory_v2()
    directory.update(
        {
            33550: (step, step, 0.0),
            33922: (0.0, 0.0, 0.0, left, top, 0.0),
            34735: (1, 1, 0, len(geo_keys), *entries),
        }
        | dict(tags)
    )
    heights = land(*in_meters(*degrees))
    image = Image.fromarray(heights.astype("float32") if heights.dtype == float else heights)
    image.save(file := io.BytesIO(), "TIFF", tiffinfo=directory, **saving)
    return file.getvalue()


def terrarium(land, z, x, y):
    share = (np.arange(256) + 0.5) / 256
    longitude = (x + share) / 2**z * 360 - 180
    latitude = np.degrees(np.arctan(np.sinh(np.pi * (1 - 2 * (y + share[:, None]) / 2**z))))
    coded = ((land(*in_meters(longitude, latitude)) + 32768) * 256).astype(int)
    colors = np.dstack((coded >> 16, coded >> 8 & 255, coded & 255)).astype(np.uint8)
    Image.fromarray(colors).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


class TileHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        numbers = map(int, self.path.removesuffix(".png").split("/")[1:])
        body = server.body or terrarium(server.land, *numbers)
        self.send_response(server.status)
        self.send_header("Location", "/0/0/0.png")
        self.send_header("Content-Length", str(len(body) + server.missing_bytes))
        self.end_headers()
        step = 200 if server.pause else len(body)
        for first in range(0, len(body), step):
            time.sleep(server.pause)
            self.wfile.write(body[first : first + step])

    def log_message(self, *_):
        pass


@contextmanager
def serving_tiles(monkeypatch):
    """A server on loopback, at which the game is pointed. Its attributes make it misbehave."""
    with ThreadingHTTPServer(("127.0.0.1", 0), TileHandler) as server:
        server.land, server.asked, server.handle_error = hillside, [], lambda *_: None
        server.status, server.body, server.pause, server.missing_bytes = 200, b"", 0, 0
        address = f"http://127.0.0.1:{server.server_port}/{{z}}/{{x}}/{{y}}.png"
        monkeypatch.setenv("DRIFT_SANDBOX_TERRAIN_URL", address)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
