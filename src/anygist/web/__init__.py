"""The page and the HTTP API behind `anygist serve`."""
