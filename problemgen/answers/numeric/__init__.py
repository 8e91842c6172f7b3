"""The value of a tree, and whether two trees are equal."""
