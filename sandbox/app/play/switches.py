"""The keys that change who and what drives the car."""

from sandbox.app.application import App
from sandbox.app.hud.notices import Notices
from sandbox.app.input.actions import Action
from sandbox.app.play.drive import Drive
from sandbox.app.play.rival import robot_style
from sandbox.core.controls import AssistLevel

NEXT_ASSIST: dict[AssistLevel, AssistLevel] = {"full": "light", "light": "off", "off": "full"}
ASSIST_MEANING: dict[AssistLevel, str] = {
    "full": "it holds the drift for you",
    "light": "it only counter-steers",
    "off": "the car is all yours",
}


def work_switch(app: App, drive: Drive, notices: Notices, action: Action) -> bool:
    """Return whether the action was one of these."""
    run, manual = drive.run, app.settings.manual_gears
    match action:
        case "robot":
            run.set_robot(None if run.robot_style else robot_style(run))
        case "assist":
            level = NEXT_ASSIST[run.assist]
            app.change_settings(assist=level)
            run.set_assist(level)
            notices.say(f"Assist {level}: {ASSIST_MEANING[level]}")
        case "gearbox":
            _choose_gearbox(app, notices, not manual)
        case "shift_up" | "shift_down":
            if not manual:
                _choose_gearbox(app, notices, True)
            drive.lever.shift(1 if action == "shift_up" else -1, run.frame, run.car)
        case _:
            return False
    return True


def _choose_gearbox(app: App, notices: Notices, manual: bool) -> None:
    app.change_settings(manual_gears=manual)
    back = app.input.label("gearbox")
    notices.say(f"Manual gears: {back} for automatic" if manual else "Automatic gears")
