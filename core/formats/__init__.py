"""Reading and writing files. `registry` lists the formats."""
