"""What Kinner is made of: its libraries, their licences, and the report for support."""
