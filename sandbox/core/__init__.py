"""The words that every layer shares: controls, frames, surfaces and errors."""
