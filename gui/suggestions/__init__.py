"""Suggestions from outside, and the offer of a first step."""
