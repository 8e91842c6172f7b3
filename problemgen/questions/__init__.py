"""Question files to variants: sampling, solving, verifying, and marking a whole variant."""
