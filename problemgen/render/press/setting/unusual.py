"""How any step of the setter hands a block over to WeasyPrint."""


class UnusualError(Exception):
    """The block needs something that only WeasyPrint can do. No user sees this."""
