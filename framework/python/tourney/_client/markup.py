"""How results and matches show themselves in a notebook. Every name is escaped, and stays text."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from tourney._client.plots.style import action_colours

if TYPE_CHECKING:
    from tourney._client.matches import Match
    from tourney._client.results import Results


def _box(*parts: str) -> str:
    """These classes keep MathJax from reading a name between dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _small(text: str) -> str:
    return f'<p style="font-size:smaller;opacity:0.75">{escape(text)}</p>'


def of_results(results: Results) -> str:
    heading, *notes = results._sentences()
    table, footer = results._excerpt()
    return _box(
        f"<p><b>{escape(heading)}</b></p>",
        *(f"<p>{escape(note)}</p>" for note in notes),
        table.to_html(index=False, na_rep="", float_format="{:.4f}".format, border=0),
        _small(footer),
    )


def of_match(match: Match, most_rounds: int) -> str:
    rows = []
    for seat, player in enumerate(match.players):
        names = match.action_names[seat]
        colours = action_colours(len(names))
        moves = "".join(
            f'<span style="display:inline-block;min-width:1.1em;margin:0 1px 1px 0;padding:0 1px;'
            f'text-align:center;color:white;background:{colours[move]}">{escape(names[move])}</span>'
            for move in match.actions[seat][:most_rounds]
        )
        rows.append(
            f"<tr><th>{escape(player)}</th><td>{match.avg_payoff[seat]:.3f}</td>"
            f'<td style="text-align:left;font-family:monospace">{moves}</td></tr>'
        )
    shown = f"the first {most_rounds} of " if match.rounds > most_rounds else ""
    return _box(
        '<table><tr><th></th><th>per round</th><th style="text-align:left">',
        f"{shown}{match.rounds} rounds</th></tr>",
        *rows,
        "</table>",
    )
