"""Work on paper: taking pages in, placing them, and confirming what was read from them."""
