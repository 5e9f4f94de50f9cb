"""The project file: schema, migrations, undo, backups and checks."""
