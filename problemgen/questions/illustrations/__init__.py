"""What a figure shows: its axes, a chart of some data, or a picture file made fit to hand out."""
