/** A colour for each of the most played actions, in the game's order. The rest share one. */
function colours(rows, column) {
  const totals = [...groupBy(rows, row => row.action)]
    .map(([action, group]) => ({action, total: group.reduce((sum, row) => sum + row[column], 0)}));
  const leading = [...totals].sort((a, b) => b.total - a.total).slice(0, palette.length);
  const known = totals.filter(one => leading.includes(one)).map(({action}, i) => [action, palette[i]]);
  return new Map([...known, ...totals.length > palette.length ? [['other', grey]] : []]);
}

function segments(rows, column, colour) {
  return [...groupBy(rows, opponentOf)].flatMap(([opponent, shares]) => {
    let end = 0;
    return shares.filter(row => row[column] > 0).map(row => ({
      opponent, kind: colour.has(row.action) ? row.action : 'other', start: end, end: end += row[column], remark: '',
      tip: `${row.action} against ${opponent}: ${(100 * row[column]).toFixed(1)}%`,
    }));
  });
}

section({
  id: 'actions', title: 'Actions', order: 35, table: 'actions.csv',
  draw(cards, pick) {
    const [player, own] = pickPlayer(pick, 'actions.csv');
    const column = pick('Rounds', [['share', 'all'], ['final_share', 'the final window']]);
    const everyone = byRank(own.map(opponentOf));
    const opponents = everyone.slice(0, mostBars);
    const rows = own.filter(row => opponents.includes(opponentOf(row)));
    const colour = colours(rows, column);
    const which = everyone.length > mostBars ? `, against the leading ${mostBars} opponents` : '';
    shareBars(cards, `What ${player} played${column === 'share' ? '' : ' in the final window'}${which}`,
              segments(rows, column, colour), {opponents, colour, x: 'Share of rounds', legend: 'Action'});
  },
});
