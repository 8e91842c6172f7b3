"""An answer in the sheet's language, rewritten in the English that the grammar reads."""
