"""The mark scheme for one value, which every kind of answer builds on."""
