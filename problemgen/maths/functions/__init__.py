"""The functions of the expression language, one module for each section of its reference."""
