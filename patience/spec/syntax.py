"""YAML's syntax: a parser that allows tabs between words and `?` between brackets, and the slips that stop it."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

import yaml

_INDENTATION = re.compile(r"(?<![^\r\n\x85\u2028\u2029])[ \t]++(?=[^\s#])")
_Within = Literal["syntax", "plain text", "kept text"]


def events_of(text: str) -> Iterator[yaml.Event]:
    """Their marks count in `text` as it is."""
    # Web pages and word processors indent with no-break spaces.
    events: Iterator[yaml.Event] = yaml.parse(text.replace("\xa0", " "), Loader=_Loader)
    return events


class _Loader(yaml.SafeLoader):
    """The scanner decides by what it peeks at, but copies values from the text, so they keep their characters."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.within: _Within = "syntax"
        indents = () if text.lstrip().startswith("{") else _INDENTATION.finditer(text)
        self.indenting = {at for indent in indents if "\t" in indent[0] for at in range(*indent.span())}

    def peek(self, index: int = 0) -> str:
        character: str = self.buffer[at := self.pointer + index]
        if character == "\t" and self.within != "kept text" and (self.flow_level or at not in self.indenting):
            return " "
        return "a" if character == "?" and self.within == "plain text" else character

    def check_key(self) -> bool:
        return not self.at_unknown_card() and _SCANNER.check_key(self)

    def check_plain(self) -> bool:
        return self.at_unknown_card() or _SCANNER.check_plain(self)

    def at_unknown_card(self) -> bool:
        """A lone `?` at the start of a value still marks a key, as it does in stored files."""
        return bool(self.buffer.startswith("??", self.pointer))

    def scan_plain(self) -> Any:
        return self.scanning("plain text", _SCANNER.scan_plain)

    def scan_flow_scalar(self, style: str) -> Any:
        return self.scanning("kept text", _SCANNER.scan_flow_scalar, style)

    def scan_block_scalar(self, style: str) -> Any:
        return self.scanning("syntax", _SCANNER.scan_block_scalar, style)

    def scan_block_scalar_ignored_line(self, start_mark: yaml.Mark) -> None:
        """The end of the line with the `|`, after which the block itself begins."""
        _SCANNER.scan_block_scalar_ignored_line(self, start_mark)
        self.within = "kept text"

    def scanning(self, within: _Within, scan: Callable[..., Any], *arguments: str) -> Any:
        self.within = within
        token = scan(self, *arguments)
        self.within = "syntax"
        return token


_SCANNER: Any = yaml.SafeLoader  # whose methods have no types


_MOST_LINES = 6
_START = r"^( *(?:- +)?)"
# What the line looks like, with a first group that ends where the slip starts; the line mended; the advice.
_KINDS = (
    (r"^( *)-(?=[A-Za-z_{\[])", r"\1- ", "put a space after the dash"),
    (_START + r"([A-Za-z_][\w-]*):(?=\S)", r"\1\2: ", "put a space after the colon"),
    (
        _START + r"(?![oOxX][ .oOxX]*$)([A-Za-z_][\w-]*)(?: *=| +|$)(?![\w -]*:(?: |$))",
        r"\1\2: ",
        "this line is not `key: value`: is a colon missing?",
    ),
)


def slip_behind(lines: list[str], line: int, column: int) -> tuple[int, int, str] | None:
    """The line and column, from 0, of a slip that lets YAML read on once it is mended, and how to mend it."""
    if line >= len(lines):
        return None
    mended = [*lines[:line], lines[line][: column + 80]]
    written = [number for number in range(line, -1, -1) if lines[number].strip()[:1] not in ("", "#")]
    for number in written[:_MOST_LINES]:
        for pattern, mend, advice in _KINDS:
            if found := re.match(pattern, mended[number]):
                mended[number] = re.sub(pattern, mend, mended[number])
                if _reads_to_its_end("\n".join(mended)):
                    return number, found.end(1), advice
                break
    return None


def _reads_to_its_end(text: str) -> bool:
    try:
        for _ in events_of(text):
            pass
    except yaml.MarkedYAMLError as error:
        return bool(error.problem_mark and error.problem_mark.index >= len(text))
    except (ValueError, OverflowError):  # an escape that is no character
        return False
    return True
