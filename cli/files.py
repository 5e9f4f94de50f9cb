from kinner.cli.terminal import Commands


def register(commands: Commands) -> None:
    pass
