"""Reading spreadsheets and CSV files as users save them."""
