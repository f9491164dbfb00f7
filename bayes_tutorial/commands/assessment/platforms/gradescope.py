"""Gradescope: its roster or grades, and the zip of "Export Submissions"."""

from contextlib import suppress
from datetime import datetime
from typing import Any

import yaml

from .downloads import Stamp, Timing
from .export import Export
from .table import Table

METADATA = "submission_metadata.yml"
DEEPEST = 100


class Gradescope(Export):
    platform = "Gradescope"

    @staticmethod
    def wrote(table: Table) -> bool:
        return table.has("SID") and table.has("Email")


def stamps(metadata: bytes) -> dict[str, Stamp]:
    """For the name of each folder or PDF beside the metadata, who handed it in."""
    # This loader builds nothing but text, lists and mappings, so the id 007 stays as it is.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        _check_depth(metadata, loader)
        return {name: _stamp(about) for name, about in yaml.load(metadata, loader).items()}
    except (yaml.YAMLError, AttributeError, LookupError, TypeError):
        raise ValueError("it does not list submissions as Gradescope does") from None


def _check_depth(metadata: bytes, loader: Any) -> None:
    """The loader recurses in C, where too deep a nest would end the process."""
    depth = 0
    for event in yaml.parse(metadata, loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise ValueError(f"it nests more than {DEEPEST} deep")


def _stamp(about: dict[str, Any]) -> Stamp:
    people = about.get(":submitters") or []
    accounts = tuple(one.get(key, "").strip() for one in people for key in (":sid", ":email"))
    name = people[0].get(":name", "").strip() if len(people) == 1 else ""
    timing = Timing()
    with suppress(ValueError):
        day, clock, *zone = about.get(":created_at", "").replace("T", " ").split()
        timing = Timing(datetime.fromisoformat(f"{day}T{clock}{''.join(zone)}"))
    return Stamp("", name, accounts, timing=timing, is_shared=len(people) > 1)
