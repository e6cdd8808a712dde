"""The quick bar, and saved rolls."""
