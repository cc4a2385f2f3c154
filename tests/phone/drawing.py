"""A message of the Bot API stand-in as a phone might show it, in HTML and in plain text."""

from html import escape
from itertools import groupby

WIDTH = 380
_TAGS = {"bold": "b", "italic": "i", "code": "code", "pre": "pre", "bot_command": "a", "url": "a"}
_BLOCKS = {"blockquote": "▎", "expandable_blockquote": "▸"}
_STYLE = """
body { margin: 0; padding: 12px; background: #cfdcc4; font: 15px/1.35 "DejaVu Sans", sans-serif }
.bubble { padding: 8px 11px; border-radius: 14px; background: #fff; white-space: pre-wrap;
          overflow-wrap: anywhere }
blockquote { margin: 4px 0; padding: 3px 8px; border-left: 3px solid #3a8fd4; border-radius: 5px;
             background: #e9f3fb; position: relative }
.expandable_blockquote { padding-right: 20px }
.expandable_blockquote div { display: -webkit-box; -webkit-box-orient: vertical;
                             -webkit-line-clamp: 3; overflow: hidden }
.expandable_blockquote::after { content: "⌄"; position: absolute; right: 6px; bottom: 5px;
                                color: #3a8fd4 }
code, pre { font: 13px/1.35 "DejaVu Sans Mono", monospace; color: #2b6a9b }
pre { display: inline-block; box-sizing: border-box; width: 100%; margin: 2px 0; padding: 5px;
      border-radius: 5px; background: #f0f2f4; white-space: pre-wrap }
a { color: #2481cc }
.row { display: flex; gap: 4px; margin-top: 4px }
.row div { flex: 1; padding: 9px 4px; border-radius: 8px; background: #6f8a68; color: #fff;
           font-size: 14px; text-align: center }
"""


def page(sent):
    body = ""
    for block, start, end in _blocks(sent.body):
        inner = _styled(sent.body, start, end)
        if block:
            body += f'<blockquote class="{block}"><div>{inner}</div></blockquote>'
        else:
            body += inner.removeprefix("\n")
    keys = (["<div>" + escape(key["text"]) + "</div>" for key in row] for row in sent.keyboard)
    rows = "".join(f'<div class="row">{"".join(row)}</div>' for row in keys)
    return f'<meta charset="utf-8"><style>{_STYLE}</style><div class="bubble">{body}</div>{rows}'


def marked_text(body):
    """`▎` starts each line of a quote, and `▸` each line of a fold."""
    return "".join(
        "\n".join(_BLOCKS.get(block, "") + row for row in body.text[start:end].split("\n"))
        for block, start, end in _blocks(body)
    )


def _blocks(body):
    done = 0
    for entity in body.entities:
        if entity.type in _BLOCKS:
            yield "", done, entity.start
            yield entity.type, entity.start, entity.end
            done = entity.end
    yield "", done, len(body.text)


def _styled(body, start, end):
    def tags_at(place):
        return [
            _TAGS[e.type] for e in body.entities if e.type in _TAGS and e.start <= place < e.end
        ]

    pieces = []
    for tags, places in groupby(range(start, end), tags_at):
        piece = escape("".join(body.text[place] for place in places))
        for tag in tags:
            piece = f"<{tag}>{piece}</{tag}>"
        pieces.append(piece)
    return "".join(pieces)
