"""Exact odds in integer arithmetic. A distribution is a mapping from outcome to weight."""
