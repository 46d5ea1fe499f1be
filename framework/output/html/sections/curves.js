section({
  id: 'curves', title: 'Learning curves', order: 40, table: 'curves.csv',
  draw(cards, pick) {
    const [player, own] = pickPlayer(pick, 'curves.csv');
    const opponents = byRank(own.map(opponentOf));
    const first = opponents.length > palette.length ? `the first ${palette.length}` : 'all';
    const only = pick('Opponent', opponents.length > 1 ? [[null, first], ...opponents] : opponents);
    const series = only === null ? opponents.slice(0, palette.length) : [only];
    for (const [column, title] of measuresIn(own, ['avg_payoff', 'cooperation'])) {
      const points = own.map(row => ({series: opponentOf(row), x: row.round, value: row[column], ...intervalOf(row, column)}));
      lineChart(cards, `${player}: ${title.toLowerCase()}`, points,
                {x: 'Round', y: title, legend: 'Opponent', series, domain: column === 'cooperation' ? [0, 1] : []});
    }
    note(cards, 'Each point is the mean of the rounds since the point before. Bands are 95% intervals.');
  },
});
