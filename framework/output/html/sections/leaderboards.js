function drawBoard(cards, rows, rank, column, colour) {
  const sorted = [...rows].sort((a, b) => rank ? a[rank] - b[rank] || compareNames(a.player, b.player) : b[column] - a[column]);
  const points = sorted.map(row => ({...intervalPoint(row.player, row, column), rank: rank && rankText(row, rank)}));
  intervalChart(cards, titles[column], points, titles[column] + (hasValues(rows, `${column}_ci95`) ? ', with 95% interval' : ''), {colour, most: 20});
}

const columns = [
  rankColumn('rank', 'Rank'),
  playerColumn,
  {key: 'avg_payoff', title: 'Average payoff'},
  rankColumn('relative_rank', 'Relative rank'),
  {key: 'relative_payoff', title: titles.relative_payoff},
  {key: 'payoff_margin', title: 'Margin'},
  ...['final_avg_payoff', 'win_rate', 'worst_case'].map(key => ({key, title: titles[key]})),
];

function drawRanking(cards, rows) {
  const column = rows[0].ranked_by;
  drawBoard(cards, rows, 'rank', column, palette[0]);
  if (column === 'relative_payoff') {
    drawBoard(cards, rows, null, 'avg_payoff', palette[3]);
  } else {
    drawBoard(cards, rows, 'relative_rank', 'relative_payoff', palette[3]);
  }
  sortableTable(cards, rows, column === 'aggregate' ? [...columns, {key: column, title: titles[column]}] : columns);
}

const columnMeanings = "The margin is a player's payoff less its opponent's, the final window is the last part of each match, " +
  'and the worst case is the payoff against the opponent that gave it least.';

const poolHeadings = {rows: 'The rows, against the columns', columns: 'The columns, against the rows'};

section({
  id: 'leaderboards', title: hasContest(allRows('leaderboard.csv')) ? 'Leaderboards' : 'Figures',
  order: 10, table: 'leaderboard.csv',
  draw(cards) {
    if (manifest.exploring_warning) add(cards, 'p', {className: 'warning'}, manifest.exploring_warning);
    for (const warning of manifest.slow_warnings ?? []) add(cards, 'p', {className: 'warning'}, warning);
    const standings = standingsBy('rank');
    for (const [pool, rows] of groupBy(standings, row => row.pool)) {
      if (pool) add(cards, 'h3', {}, poolHeadings[pool]);
      if (rows.length > 1) {
        drawRanking(cards, rows);
      } else {
        sortableTable(cards, rows, columns.filter(({key}) => !key.endsWith('rank')));
      }
    }
    note(cards, hasContest(standings) ?
      `${manifest.ranking_rules.join(' ')} ${columnMeanings}` :
      'Figures are per round, and opponents weigh equally. ± is the 95% interval.');
  },
});

const ratingColumns = [
  playerColumn,
  {key: 'avg_payoff', title: 'Average payoff'},
  {key: 'nash_average', title: titles.nash_average, bare: true},
  {key: 'nash_weight', title: 'Nash weight'},
  {key: 'alpha_rank', title: titles.alpha_rank, bare: true},
  {key: 'copies', title: 'Copies', cell: row => row.copies > 1 ? count(row.copies) : ''},
];

section({
  id: 'ratings', title: 'Ratings', order: 12, table: 'leaderboard.csv',
  shown: hasValues(allRows('leaderboard.csv'), 'nash_average'),
  draw(cards) {
    const rated = standingsBy('rank').filter(row => row.nash_average != null);
    if (!rated.length) return note(cards, 'This tournament has no ratings.');
    for (const [pool, rows] of groupBy(rated, row => row.pool)) {
      if (pool) add(cards, 'h3', {}, poolHeadings[pool]);
      for (const [column, colour] of [['nash_average', palette[2]], ['alpha_rank', palette[5]]]) {
        if (column !== rows[0].ranked_by && hasValues(rows, column)) drawBoard(cards, rows, null, column, colour);
      }
      sortableTable(cards, rows, ratingColumns.filter(({key}) => key !== 'copies' || rows.some(row => row.copies > 1)));
    }
    note(cards, `The Nash average is a player's ${rated[0].pool ? 'payoff' : 'margin'} against the mixture of opponents that is hardest to beat. ` +
      "Its Nash weight is its own share of that mixture. Alpha-rank is the share of the time for which it holds an evolving " +
      'population. Entrants that play alike count as one, so adding a copy changes neither rating. These figures have no interval.');
  },
});
