"""F-KNST: borrowing the nearest sentences of a general corpus."""
