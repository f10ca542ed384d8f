"""Friends, and the challenges that they send each other."""
