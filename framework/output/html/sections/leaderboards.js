const top = 20;

function openRanks(row, rank) {
  const [best, worst] = [row[`best_${rank}`], row[`worst_${rank}`]];
  return best === worst ? '' : `${count(best)}–${count(worst)}`;
}

function drawBoard(cards, rows, rank, column, colour) {
  const sorted = [...rows].sort((a, b) => rank ? a[rank] - b[rank] || compareNames(a.player, b.player) : b[column] - a[column]);
  const points = sorted.slice(0, top).map(row => {
    const interval = intervalOf(row, column);
    const open = rank && openRanks(row, rank);
    return {
      name: rank ? `${row.player} (${open ? '≈' : ''}${count(row[rank])})` : row.player,
      value: row[column],
      ...interval,
      tip: `${row.player}: ${figure(row[column])} ${interval.plusMinus}${open ? `\ncould rank ${open}` : ''}`,
    };
  });
  const caption = titles[column] + (rows.length > top ? `, top ${top}` : '');
  intervalChart(cards, caption, points, titles[column] + (hasValues(rows, `${column}_ci95`) ? ', with 95% interval' : ''), colour);
}

const rankColumn = (key, title) => ({
  key, title, ascending: true,
  cell: row => [element('small', {}, openRanks(row, key) && `(${openRanks(row, key)}) `), count(row[key])],
});

const columns = [
  rankColumn('rank', 'Rank'),
  {key: 'player', title: 'Player', text: true},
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
      `${manifest.ranking_rules.join(' ')} Such a rank is marked ≈, with its range in brackets.` :
      'Figures are per round, and opponents weigh equally. ± is the 95% interval.');
  },
});

const ratingColumns = [
  {key: 'player', title: 'Player', text: true},
  {key: 'avg_payoff', title: 'Average payoff'},
  {key: 'nash_average', title: titles.nash_average},
  {key: 'nash_weight', title: 'Nash weight'},
  {key: 'alpha_rank', title: titles.alpha_rank},
  {key: 'copies', title: 'Copies', cell: row => [row.copies > 1 ? count(row.copies) : '']},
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
      sortableTable(cards, rows, ratingColumns);
    }
    note(cards, `The Nash average is a player's ${rated[0].pool ? 'payoff' : 'margin'} against the hardest mixture of opponents, ` +
      'and the Nash weight is its own part in such a mixture. Alpha-rank is the share of time for which it fills an evolving ' +
      'population. Copies count as one player, and each shows that player\'s ratings. Where play has chance, these have no interval.');
  },
});
