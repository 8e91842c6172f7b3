"""The ink in one box to text: first its layout, then each run of characters on its own."""
