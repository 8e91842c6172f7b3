"""The commands. They hold no logic, and import what they need only when they run."""
