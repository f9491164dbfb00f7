import click


@click.command()
def assign() -> None:
    raise NotImplementedError
