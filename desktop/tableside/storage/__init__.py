"""The library database, settings and exchange files."""
