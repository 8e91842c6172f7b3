"""Proofs typed as a chain of equalities and inequalities."""
