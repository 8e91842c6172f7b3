"""One module for each kind of answer: how it is read, and its mark scheme."""
