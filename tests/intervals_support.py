"""What the tests of the intervals ruleset share."""

from support import campaign

TOWN = "place=civilized"
HURT = {"health": "1/200", "energy": "0/200", "resolve": "0/9"}


def party(time="day 1 10:00", house_rules=None, supplies=None, **characters):
    sheets = {name: {"health": 20} | sheet for name, sheet in (characters or {"Al": {}}).items()}
    return campaign("intervals", sheets, time=time, house_rules=house_rules or {}, supplies=supplies or {})


def does(name, *actions):
    """An assignment of actions, each a word and any fields: `does("Al", "guard, minutes: 20")`."""
    return f"{name}.do=[{', '.join(f'{{action: {action}}}' for action in actions)}]"


def asked(report):
    return [prompt.key for prompt in report.prompts]


def said(report):
    return "\n".join(map(str, report.lines))


def warning(preview, code):
    return " ".join(each.advice for each in preview.warnings if each.code == code)
