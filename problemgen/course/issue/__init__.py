"""Drawing, dealing and printing an assignment's sheets."""
