"""Characters, NPCs, effects and roll records; a sheet as data."""
