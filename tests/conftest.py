from tests.browser import browser
from tests.firefox import firefox

__all__ = ["browser", "firefox"]
