"""PDFium must never be entered by two threads at once, even for different documents."""

import threading

PDFIUM_LOCK = threading.RLock()
