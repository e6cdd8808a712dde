"""One class per form, binding widgets to models."""
