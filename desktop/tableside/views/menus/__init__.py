"""The window's menus, and what each entry does."""
