"""The Arcade window: screens, drawing, input devices and sound. No rule lives here."""
