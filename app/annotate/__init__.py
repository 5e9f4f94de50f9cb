"""Help with labelling by hand."""
