"""The Review, Models and Entities pages."""
