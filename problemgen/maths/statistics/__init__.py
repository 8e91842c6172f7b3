"""The numerical work behind distributions and fitted models."""
