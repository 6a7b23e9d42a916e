"""Sums and reasons, written out: what explain, solve and why show."""
