"""Repeatable tests of a setup, comparisons, reports and tuning. Needs no window."""
