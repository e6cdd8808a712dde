"""The sheet on screen, made from the sections of its game file."""
