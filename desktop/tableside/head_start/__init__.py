"""Ways to have Qt ready sooner. None changes what the program does."""
