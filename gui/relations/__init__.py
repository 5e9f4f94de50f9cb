"""Drawing and editing relations, attributes and fragments on the Annotate page."""
