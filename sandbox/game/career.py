"""The career: its events, what opens them, the knockout at its end, and the saved progress."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from sandbox.core.schema import Spec
from sandbox.drivers.robot.profiles import RIVALS, Rival, Skill
from sandbox.formats.documents import KeptFile
from sandbox.formats.specs import load_car, load_track
from sandbox.game.car_classes import LIGHT, PRO, STREET, CarClass
from sandbox.game.match import Match, field_of
from sandbox.game.medals import Medal, rank
from sandbox.game.prizes import PRIZES, Prize, dressed_like
from sandbox.game.rivals import rival_in
from sandbox.game.run import Run
from sandbox.game.school import LESSONS, Lesson, passed_lessons
from sandbox.modes.battle import BATTLE
from sandbox.modes.mode import Mode
from sandbox.modes.race import RACE
from sandbox.modes.solo import FREE_DRIFT, JUDGED_RUN, TIME_ATTACK
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

PLAYER = "You"
PROFILES = {profile.name: profile for profile in RIVALS}


@dataclass(frozen=True)
class CareerEvent:
    name: str
    """Also its key in the career's file, so it must not change."""
    mode: Mode
    track: str
    car: str
    briefing: str
    rival: str = ""
    """In a battle."""
    field: tuple[Skill, int] = "novice", 0
    """In a race, the rivals' skill and their number."""
    laps: int = 2
    rivals_behind: int = 0
    lesson: Lesson | None = None
    car_class: CarClass | None = None
    """If it takes the player's own setup. `car` is then lent to a player who has none that fits."""


@dataclass(frozen=True)
class Stage:
    name: str
    events: tuple[CareerEvent, ...]
    to_advance: int
    """How many of its events must have a medal to open the next stage."""


def _lesson(lesson: Lesson) -> CareerEvent:
    return CareerEvent(lesson.name, FREE_DRIFT, "", "rookie", lesson.idea, lesson=lesson)


QUALIFYING = CareerEvent(
    "Qualifying", JUDGED_RUN, "the-wall", "pro",
    "One judged run sets your seed for the knockout. Gold meets the weakest rival first.",
)  # fmt: skip
KNOCKOUT = CareerEvent(
    "Knockout", BATTLE, "the-wall", "pro",
    "Eight drivers, three rounds of tandem battles. Lose one and you are out.",
)  # fmt: skip
STAGES = (
    Stage("Drift school", tuple(map(_lesson, LESSONS)), to_advance=3),
    Stage("Club", (
        CareerEvent("Quayside slides", FREE_DRIFT, "harbor-loop", "rookie",
            "One lap for points. Link each slide to the next to raise the multiplier."),
        CareerEvent("First tandem", BATTLE, "harbor-loop", "rookie",
            "Lead one run and chase the other. Keep sliding in the corners, and stay on the road.",
            rival="Tortoise"),
        CareerEvent("Crossing sprint", TIME_ATTACK, "figure-eight", "featherweight",
            "One lap against the clock. Brake before the corners: grip is faster than a slide."),
        CareerEvent("Club race", RACE, "harbor-loop", "rookie",
            "Start last of four. Pass on the inside, and leave room.", field=("novice", 3)),
        CareerEvent("Meet the judges", JUDGED_RUN, "the-wall", "rookie",
            "Sweep the tail along each zone, and bring the nose to each clipping point."),
        CareerEvent("Bring your own", TIME_ATTACK, "harbor-loop", STREET.pace_car,
            "One lap in the setup from your garage. Gearing, balance and alignment are up to you.",
            car_class=STREET),
    ), to_advance=3),
    Stage("Regional", (
        CareerEvent("Cone garden", TIME_ATTACK, "cone-yard", "featherweight",
            "Take the gates in order, circle the cones and stop in the box. Hits cost time."),
        CareerEvent("Loose surface", TIME_ATTACK, "gravel-stage", "rally",
            "Four-wheel drive on gravel. Turn in early and let the car slide to the apex."),
        CareerEvent("Mountain smoke", FREE_DRIFT, "mountain-pass", "pro",
            "Drift the climb for points. A tail close to the guardrail earns up to double."),
        CareerEvent("Door to door", BATTLE, "the-wall", "rookie",
            "This rival chases closely. Lead at a steady pace, and match its angle in the chase.",
            rival="Terrier"),
        CareerEvent("Regional race", RACE, "grand-prix", "gripper",
            "Start fourth of six, in a car built for grip.",
            field=("amateur", 5), rivals_behind=2),
        CareerEvent("Lightweights", RACE, "figure-eight", LIGHT.pace_car,
            "Start third of four in your own setup. With this little power, keep your momentum.",
            field=("amateur", 3), rivals_behind=1, car_class=LIGHT),
    ), to_advance=3),
    Stage("National", (
        CareerEvent("Thin ice", FREE_DRIFT, "ice-lake", "rookie",
            "Long, slow slides with almost no grip. Plan two corners ahead."),
        CareerEvent("Downhill", TIME_ATTACK, "switchback-descent", "featherweight",
            "The slope adds speed and takes it from the brakes. Slow early for the hairpins."),
        CareerEvent("Night tandem", BATTLE, "neon-district", "pro",
            "This rival throws big angles. Stay with it through every change of direction.",
            rival="Smokestack"),
        CareerEvent("High banks", RACE, "thunder-bowl", "gripper",
            "Start fourth of eight. The banking carries more speed than you expect.",
            field=("amateur", 7), laps=3, rivals_behind=4),
        CareerEvent("Open class", FREE_DRIFT, "switchback-descent", PRO.pace_car,
            "Drift the descent for points, in the strongest setup that you can hold on to.",
            car_class=PRO),
    ), to_advance=3),
    Stage("Championship", (QUALIFYING, KNOCKOUT), to_advance=2),
)  # fmt: skip
EVENTS = {event.name: event for stage in STAGES for event in stage.events}

FINALISTS = tuple(profile.name for profile in RIVALS[::-1][:7])
"""By rank, the strongest first."""
SEEDS: dict[Medal | None, int] = {"gold": 1, "silver": 3, "bronze": 6, None: 8}
"""The player's, by the medal from qualifying."""
DRAW = 1, 8, 4, 5, 3, 6, 2, 7
"""Seeds from the top of the bracket down, so that the best two can meet only in the final."""
ROUNDS = "Final", "Semifinal", "Quarterfinal"
KNOCKOUT_MEDALS: tuple[Medal, ...] = "gold", "silver", "bronze"
"""For winning a battle in each of the rounds."""
FIRST_SEED = len(DRAW) - 1


class Career(Spec):
    medals: dict[str, Medal] = Field({}, description="The best from each event, by its name.")
    bracket: tuple[Annotated[str, Field(max_length=80)], ...] = Field(
        (),
        description="The knockout's 15 places: the champion, the two finalists, and so on. The "
        "winner of places 2n + 1 and 2n + 2 goes to place n, which until then is empty.",
    )

    @model_validator(mode="after")
    def _is_a_knockout(self) -> Self:
        bracket = self.bracket
        if bracket and sorted(bracket[FIRST_SEED:]) != sorted((PLAYER, *FINALISTS)):
            raise ValueError("bracket must end with the knockout's eight drivers")
        if any(name and name not in self.pair(at) for at, name in enumerate(bracket[:FIRST_SEED])):
            raise ValueError("bracket has a winner who was not in that battle")
        return self

    def medal_count(self, stage: Stage) -> int:
        return sum(event.name in self.medals for event in stage.events)

    def why_locked(self, event: CareerEvent) -> str | None:
        """None for an event that can be entered."""
        for stage in STAGES:
            if event in stage.events:
                break
            if self.medal_count(stage) < stage.to_advance:
                return f"Win medals in {stage.to_advance} {stage.name} events first."
        if event is KNOCKOUT and QUALIFYING.name not in self.medals:
            return f"Win a medal in {QUALIFYING.name} first."
        return None

    def next_event(self, after: str | None = None) -> CareerEvent:
        """The first that is open and has no medal, going on from the one named."""
        events = list(EVENTS.values())
        turn = events.index(EVENTS[after]) if after else 0
        due = (e for e in events[turn:] + events[:turn] if e.name not in self.medals)
        return next((event for event in due if not self.why_locked(event)), KNOCKOUT)

    def with_medal(self, event: str, medal: Medal) -> "Career":
        best = max(medal, self.medals.get(event), key=rank)
        return self.model_copy(update={"medals": {**self.medals, event: best}})

    def has_prize_of(self, event: str) -> bool:
        """Prizes follow from the medals, so those won before there were prizes count too."""
        return event in PRIZES and PRIZES[event].is_won_by(self.medals.get(event))

    def prize_to_win(self, event: str) -> Prize | None:
        return None if self.has_prize_of(event) else PRIZES.get(event)

    # The knockout

    def pair(self, place: int) -> tuple[str, ...]:
        """The two who battle for a place in the bracket."""
        return self.bracket[2 * place + 1 : 2 * place + 3]

    @property
    def open_places(self) -> list[int]:
        """Those whose battle can be driven now, the earliest round first."""
        places = reversed(range(FIRST_SEED if self.bracket else 0))
        return [place for place in places if not self.bracket[place] and all(self.pair(place))]

    @property
    def own_place(self) -> int | None:
        """The place that the player battles for next, once the opponent is known."""
        return next((place for place in self.open_places if PLAYER in self.pair(place)), None)

    @property
    def is_in_knockout(self) -> bool:
        """Whether the player has been drawn, and has neither lost nor won it."""
        best = self.bracket.index(PLAYER) if self.bracket else 0
        return best > 0 and not self.bracket[(best - 1) // 2]

    def with_draw(self) -> "Career":
        """A new knockout."""
        ranked = list(FINALISTS)
        ranked.insert(SEEDS[self.medals.get(QUALIFYING.name)] - 1, PLAYER)
        bracket = ("",) * FIRST_SEED + tuple(ranked[seed - 1] for seed in DRAW)
        return self.model_copy(update={"bracket": bracket})

    def with_winner(self, winner: str, loser: str) -> "Career":
        """Unchanged unless those two are due to meet, so that a battle counts only once."""
        for place in self.open_places:
            if {winner, loser} == set(self.pair(place)):
                bracket = (*self.bracket[:place], winner, *self.bracket[place + 1 :])
                career = self.model_copy(update={"bracket": bracket})
                medal = KNOCKOUT_MEDALS[round_of(place)]
                return career.with_medal(KNOCKOUT.name, medal) if winner == PLAYER else career
        return self


def round_of(place: int) -> int:
    """An index of ROUNDS."""
    return (place + 1).bit_length() - 1


def career_file() -> KeptFile[Career]:
    return KeptFile("career.toml", Career)


def load_career() -> Career:
    """A lesson counts wherever it was passed."""
    career = career_file().load()
    for name in passed_lessons() & EVENTS.keys():
        career = career.with_medal(name, "gold")
    return career


def update_career(change: Callable[[Career], Career]) -> None:
    career_file().update(change)


def match_for(event: CareerEvent, career: Career, own: CarSetup) -> Match:
    """`own` is the player's setup. Unless a class takes it, it only lends its looks."""
    stock, rules = load_car(event.car), event.car_class
    car = rules.fitted(own) if rules and not rules.why_refused(own) else dressed_like(stock, own)
    prize = career.prize_to_win(event.name)
    if event.lesson:
        return replace(event.lesson.match(), car=car, event=event.name, prize=prize)
    rivals, name = field_of(stock, *event.field), event.rival
    if event is KNOCKOUT and career.own_place is not None:
        name = next(each for each in career.pair(career.own_place) if each != PLAYER)
    if name:
        rivals = (rival_in(stock, PROFILES[name]),)
    return Match(
        load_track(event.track),
        event.mode,
        car,
        rivals=rivals,
        laps=event.laps,
        rivals_behind=event.rivals_behind,
        event=event.name,
        prize=prize,
        pace_car=stock if rules else None,
    )


def school_match(lesson: Lesson, own: CarSetup) -> Match:
    """A lesson outside the career, where it wins its prize all the same."""
    return replace(match_for(EVENTS[lesson.name], load_career(), own), event=None)


def robots_battle(first: str, second: str) -> tuple[str, str]:
    """Two rivals drive their knockout battle, which takes seconds. The winner, then the loser."""
    car, names = load_car(KNOCKOUT.car), (first, second)
    rivals = [Rival(car, PROFILES[name]) for name in names]
    run = Run(rivals, Track(load_track(KNOCKOUT.track)), KNOCKOUT.mode, record=False)
    run.finish()
    return names if run.scorecard.position_of(0) == 1 else (second, first)
