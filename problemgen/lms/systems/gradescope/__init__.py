"""The autograder, and the zip that carries it to Gradescope."""
