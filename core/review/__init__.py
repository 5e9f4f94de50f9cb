"""What to label next, likely mistakes, honest scores and agreement."""
