"""The words that students put round a value. Only words known to change nothing are ever dropped."""
