import click


@click.command()
def classify() -> None:
    raise NotImplementedError
