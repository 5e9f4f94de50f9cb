"""Translation. Every string for the user is a literal in `tr`, `Message` or `UserError`."""

from typing import Any

from PySide6.QtCore import QCoreApplication

from kinner.core.messages import Message

CONTEXT = "kinner"


def tr(template: str, /, **values: Any) -> str:
    return said(Message(template, **values))


def said(message: Message) -> str:
    values = {k: said(v) if isinstance(v, Message) else v for k, v in message.values.items()}
    return QCoreApplication.translate(CONTEXT, message.template).format(**values)
