"""Writes a car's motion as each game's export has it: its names, axes, signs and units."""

import numpy as np

from tests.importers.sources import degrees


def table(columns, titles=""):
    rows = np.column_stack(np.broadcast_arrays(*columns.values()))
    lines = (",".join(f"{value:.8f}" for value in row) for row in rows)
    return titles + ",".join(columns) + "\n" + "\n".join(lines) + "\n"


def forza(m):
    """X right, Y up and Z forward, so that right turns are positive. It starts in a menu."""
    columns = {
        "IsRaceOn": 1,
        "TimestampMS": 5_000_000 + 1000 * m.time,
        "AccelerationX": -m.accel_lat,
        "VelocityX": -m.speed * np.sin(m.drift_angle),
        "VelocityY": 0,
        "VelocityZ": m.speed * np.cos(m.drift_angle),
        "AngularVelocityX": 0.02,
        "AngularVelocityY": -m.yaw_rate,
        "AngularVelocityZ": 0.01,
        "PositionX": m.x + 900,
        "PositionY": m.z,
        "PositionZ": m.y - 400,
        "Speed": m.speed,
        "Steer": -127 * m.steer_angle / m.lock,
    }
    header, rows = table(columns).split("\n", 1)
    return f"{header}\n" + (",".join("0" * len(columns)) + "\n") * 40 + rows


def acti(m):
    """Assetto Corsa through MoTeC, with Z up."""
    columns = {
        "Time": m.time,
        "Ground Speed": 3.6 * m.speed,
        "CG Height": 0.4,
        "Car Coord X": m.x,
        "Car Coord Y": m.y,
        "Car Coord Z": m.z,
        "Car Pos Norm": 0.5,
        "Chassis Velocity X": 3.6 * m.speed * np.cos(m.drift_angle),
        "Chassis Velocity Y": -3.6 * m.speed * np.sin(m.drift_angle),
        "Chassis Yaw Rate": np.degrees(m.yaw_rate),
        "CG Accel Lateral": m.accel_lat / 9.81,
        "Steering Angle": -15 * np.degrees(m.steer_angle),
    }
    header, rows = table(columns).split("\n", 1)
    titles = '"Format","MoTeC CSV File",,,"Workbook",""\n"Sample Rate","20.000","Hz"\n\n'
    return f"{titles}{header}\ns,km/h,m,m,m,m,,km/h,km/h,deg/s,G,deg\n\n{rows}"


def assetto_corsa(m):
    """The game's own axes: Y up and right-handed."""
    return table(
        {
            "ac_time": m.time,
            "ac_speedKmh": 3.6 * m.speed,
            "ac_worldPositionX": m.x,
            "ac_worldPositionY": m.z,
            "ac_worldPositionZ": -m.y,
            "ac_localVelocity.x": m.speed * np.sin(m.drift_angle),
            "ac_localVelocity.z": m.speed * np.cos(m.drift_angle),
            "ac_localAngularVel.x": 0.01,
            "ac_localAngularVel.y": m.yaw_rate,
            "ac_steeringAngle": -15 * np.degrees(m.steer_angle),
        }
    )


def iracing(m):
    """SI with no units, and no time column."""
    longitude, latitude = np.array(degrees(np.column_stack((m.x, m.y)))).T
    return table(
        {
            "Speed": m.speed,
            "LapDistPct": 0.5,
            "Lat": latitude,
            "Lon": longitude,
            "Alt": m.z + 100,
            "SteeringWheelAngle": 15 * m.steer_angle,
            "LatAccel": m.accel_lat,
            "VelocityX": m.speed * np.cos(m.drift_angle),
            "VelocityY": m.speed * np.sin(m.drift_angle),
            "Yaw": (m.heading + np.pi) % (2 * np.pi) - np.pi,
            "PositionType": 3,
        }
    )


GAMES = [forza, acti, assetto_corsa, iracing]
