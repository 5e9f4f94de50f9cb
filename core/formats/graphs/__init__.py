"""Relations on their own, for spreadsheets and graph tools."""
