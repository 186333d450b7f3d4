"""Writing plain data as YAML that reads back the same."""

import io
import re
from typing import Any

from bedroll.schema import limits

# Text that readers of YAML 1.1 would take for a flag or a number, or that loses its meaning inside { }.
_NEEDS_QUOTES = re.compile(r"(?i)y|n|yes|no|on|off|[0-9:]+|<<|[“„‘?:].*|.*[:?]|.*,.*")
_FITS_A_BLOCK = re.compile(r"\S.*\S\n", re.DOTALL)  # such as a rule file, which then stays readable
_NULL = "tag:yaml.org,2002:null"


def yaml_text(data: Any) -> str:
    return _dumped(data, flow=None)


def yaml_line(data: Any) -> str:
    return _dumped(data, flow=True).strip()


def _dumped(data: Any, flow: bool | None) -> str:
    from ruamel.yaml import YAML

    yaml, stream = YAML(), io.StringIO()
    yaml.default_flow_style, yaml.width = flow, limits.FILE_BYTES
    yaml.representer.add_representer(type(None), lambda it, _: it.represent_scalar(_NULL, "null"))
    yaml.dump(_quoting(data), stream)
    return stream.getvalue()


def _quoting(data: Any) -> Any:
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

    if isinstance(data, dict):
        return {_quoting(key): _quoting(each) for key, each in data.items()}
    if isinstance(data, list):
        return [_quoting(each) for each in data]
    if isinstance(data, str) and _FITS_A_BLOCK.fullmatch(data) and data.replace("\n", "").isprintable():
        return LiteralScalarString(data)
    risky = isinstance(data, str) and (_NEEDS_QUOTES.fullmatch(data) or not data.isprintable())
    return DoubleQuotedScalarString(data) if risky else data
