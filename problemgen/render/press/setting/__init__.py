"""Sets plain paragraphs, boxes and tables as WeasyPrint would, in a tenth of the time."""
