"""Telling files apart by their bytes, and taking the place where a photo was taken out of any of them."""
