"""The one expression language: parse, throw, exact odds."""
