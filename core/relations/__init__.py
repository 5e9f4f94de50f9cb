"""Learning and predicting relations between given spans."""
