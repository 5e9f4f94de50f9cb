"""Words for the user, kept as template and values so that the window can translate them."""

from typing import Any


class Message:
    """`template` must be a string literal: the translation catalogue is built from the source."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class UserError(Exception):
    """A problem that the user can mend. It gives the value, the rule and the next step."""

    def __init__(self, template: str, /, **values: Any) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)
