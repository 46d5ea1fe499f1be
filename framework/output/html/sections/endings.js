const usual = new Map([['CC', palette[0]], ['CD', palette[4]], ['DC', palette[1]], ['DD', palette[3]]]);

/** A colour for each of the commonest endings. */
function colours(rows) {
  const names = commonest(rows.filter(row => row.ending !== 'none'), 'ending', 'share');
  const known = names.every(name => usual.has(name)) ? [...usual].filter(([name]) => names.includes(name)) :
    names.slice(0, palette.length).map((name, i) => [name, palette[i]]);
  return new Map([...known, ['none', grey]]);
}

section({
  id: 'endings', title: 'How matches ended', order: 50, table: 'endings.csv',
  draw(cards, pick) {
    const [player, own] = pickPlayer(pick, 'endings.csv');
    const colour = colours(own);
    const order = [...colour.keys()];
    // The endings without a colour of their own come just before "none".
    const position = ({ending}) => colour.has(ending) ? order.indexOf(ending) : order.length - 1.5;
    const settled = new Map(rowsOf('pairings.csv').filter(row => row.player === player && row.settle_round != null)
      .map(row => [opponentOf(row), `round ${count(Math.round(row.settle_round))}`]));
    shareBars(cards, `How the matches of ${player} ended`, own.sort((a, b) => position(a) - position(b)), {
      key: 'ending', column: 'share', colour, x: 'Share of matches', legend: 'Ending, own action first',
      remarkOf: opponent => settled.get(opponent),
    });
    note(cards, 'A match ends in an outcome if that outcome fills at least three quarters of its last rounds, the final window. ' +
         '"none" means that no outcome did. Beside each bar is the mean round at which play settled.');
  },
});
