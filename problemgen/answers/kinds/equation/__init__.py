"""`equation`: the same solutions, in any rearrangement."""
