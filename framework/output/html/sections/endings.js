const usual = new Map([['CC', palette[0]], ['CD', palette[4]], ['DC', palette[1]], ['DD', palette[3]]]);

/** A colour for each ending. Those past the palette share one, as "other". */
function colours(rows) {
  const total = group => group.reduce((sum, row) => sum + row.share, 0);
  const names = [...groupBy(rows.filter(row => row.ending !== 'none'), row => row.ending)]
    .sort(([, a], [, b]) => total(b) - total(a)).map(([name]) => name);
  const known = names.every(name => usual.has(name)) ? [...usual] :
    names.slice(0, palette.length).map((name, i) => [name, palette[i]]);
  return new Map([...known, ...names.length > palette.length ? [['other', darkGrey]] : [], ['none', grey]]);
}

function segments(player, rows, colour) {
  const order = [...colour.keys()];
  const settled = new Map(rowsOf('pairings.csv').filter(row => row.player === player).map(row => [opponentOf(row), row.settle_round]));
  return [...groupBy(rows, opponentOf)].flatMap(([opponent, shares]) => {
    const round = settled.get(opponent);
    let end = 0;
    return shares.map(row => ({...row, kind: colour.has(row.ending) ? row.ending : 'other'}))
      .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
      .map(({kind, ending, share}, i) => ({
        opponent, kind, start: end, end: end += share,
        remark: i === 0 && round != null ? `round ${count(Math.round(round))}` : '',
        tip: `${ending} against ${opponent}: ${(100 * share).toFixed(1)}%`,
      }));
  });
}

section({
  id: 'endings', title: 'How matches ended', order: 50, table: 'endings.csv',
  draw(cards, pick) {
    const [player, own] = pickPlayer(pick, 'endings.csv');
    const everyone = byRank(own.map(opponentOf));
    const opponents = everyone.slice(0, mostBars);
    const rows = own.filter(row => opponents.includes(opponentOf(row)));
    const colour = colours(rows);
    const which = everyone.length > mostBars ? `, against the leading ${mostBars} opponents` : '';
    shareBars(cards, `How the matches of ${player} ended${which}`, segments(player, rows, colour),
              {opponents, colour, x: 'Share of matches', legend: 'Ending, own action first'});
    note(cards, 'A match ends in an outcome if that outcome fills at least three quarters of its last rounds, the final window. ' +
         '"none" means that no outcome did. Beside each bar is the mean round at which play settled.');
  },
});
