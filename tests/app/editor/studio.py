"""The editor in the real window, worked by mouse and keys, with places given in meters."""

from cmath import phase

from sandbox.app import navigation
from sandbox.core.maths import wrap_angle

OVAL = ((-50, -25), (0, -30), (50, -25), (50, 25), (0, 30), (-50, 25))


class Studio:
    def __init__(self, game):
        self.game = game
        game.app.try_settings(player_name="")  # or sharing would stop to ask for it
        self.screen = game.show(navigation.editor(game.app))

    @property
    def document(self):
        return self.screen.editor.document

    def at(self, place):
        x, y = (place.real, place.imag) if isinstance(place, complex) else place[:2]
        return self.screen.view.to_screen(x, y)

    def on_road(self, share, offset=0.0):
        track = self.document.track
        return track.pose_at(share * track.length, offset)

    def on_strip(self, index):
        """In the height profile, about where a point of the road is."""
        strip, track = self.game.control("profile"), self.document.track
        share = track.point_distances[index] / track.length
        return strip.x + 58 + share * (strip.width - 64), strip.center_y

    def click(self, *places):
        for place in places:
            self.game.click(self.at(place))

    def drag(self, *places):
        self.game.drag(*map(self.at, places))

    def draw_loop(self):
        self.click(*OVAL, OVAL[0])

    def fill_in(self, name, text):
        self.game.click(self.game.control(name, -1))
        self.game.type(text)
        self.game.tap("enter")


def keys_to_follow_the_road(run):
    """What a careful driver would hold now."""
    frame = run.seat.frame
    aim = run.track.pose_at(frame.distance + 10)
    error = wrap_angle(phase(complex(aim.x - frame.x, aim.y - frame.y)) - frame.heading)
    can_speed_up = frame.speed < 11 and (frame.speed < 4 or abs(frame.drift_angle) < 0.15)
    wanted = {"up": can_speed_up, "left": error > 0.08, "right": error < -0.08}
    return {name for name, is_held in wanted.items() if is_held}


def drive_until(game, is_done, seconds=60):
    run, held = game.app.top.run, set()
    while not is_done(run):
        assert run.seat.frame.time < seconds
        wanted = keys_to_follow_the_road(run)
        game.release(*held - wanted)
        game.press(*wanted - held)
        held = wanted
        game.run(0.05)
    game.release(*held)
    return run
