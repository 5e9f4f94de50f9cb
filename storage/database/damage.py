"""The error for a project file that cannot be used as it is."""

from kinner.core.messages import UserError


class DamagedProject(UserError):
    """The window offers the backups of `message.values["path"]`."""
