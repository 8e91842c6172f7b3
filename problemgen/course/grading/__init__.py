"""From the work that counts to marks, grades and feedback."""
