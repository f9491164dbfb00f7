import click


@click.command()
def start() -> None:
    raise NotImplementedError
