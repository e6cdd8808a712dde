"""Painted controls: values in, signals out."""
