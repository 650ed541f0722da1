from tests.scenery.tracks import places, track_of

__all__ = ["places", "track_of"]
