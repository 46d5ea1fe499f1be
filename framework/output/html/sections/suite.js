const mostGames = 120;
const mostPlayers = 40;

/** The rows at the sweep point that the reader picked, whichever game is picked. */
const atPoint = file => slice(allRows(file), suiteKey);

const endingColumns = [
  {key: 'ends_pareto_optimal', title: 'Pareto-optimal'},
  {key: 'ends_at_equilibrium', title: 'At equilibrium'},
  {key: 'ends_unsettled', title: 'Unsettled'},
];

function drawEndings(cards, players, column, colour) {
  const points = players.map(row => intervalPoint(row.player, row, column))
    .map(point => ({...point, low: Math.max(0, point.low), high: Math.min(1, point.high)}));
  intervalChart(cards, titles[column], points, 'Share of its matches, with 95% interval', {colour, most: mostPlayers});
}

function drawGames(cards, players, column) {
  const ys = players.slice(0, mostPlayers).map(row => row.player);
  const rows = atPoint('game-leaderboards.csv').filter(row => ys.includes(row.player));
  const games = distinct(rows.sort((a, b) => a.tournament - b.tournament).map(gameOf));
  const xs = thinned(games, mostGames);
  const cells = rows.filter(row => xs.includes(gameOf(row))).map(row => ({
    x: gameOf(row), y: row.player, value: row[column],
    tip: `${row.player} in ${gameOf(row)}: ${figure(row[column])}, rank ${rankText(row, 'rank')}`,
  }));
  const which = games.length > mostGames ? `${mostGames} of ${count(games.length)} games, evenly spaced` : 'each game';
  heatMap(cards, `${titles[column]} in ${which}${topWords(players, mostPlayers)}`, cells,
          {xs, ys, x: 'Game', y: 'Player', legend: titles[column], diverging: column === 'relative_payoff', wide: true});
}

section({
  id: 'suite', title: 'Suite of games', order: 15, shown: allRows('suite.csv').length > 0,
  draw(cards, pick) {
    const players = atPoint('suite.csv');
    drawGames(cards, players, pick('Figure', ['avg_payoff', 'final_avg_payoff', 'relative_payoff'].map(key => [key, titles[key]])));
    drawEndings(cards, players, 'ends_pareto_optimal', palette[2]);
    drawEndings(cards, players, 'ends_at_equilibrium', palette[1]);
    sortableTable(cards, players, [
      playerColumn,
      {key: 'mean_rank', title: 'Mean rank', ascending: true, cell: row => row.mean_rank.toFixed(1)},
      countColumn('games_won', 'Games won'),
      ...endingColumns,
    ]);
    note(cards, 'A match ends in the joint action that fills three quarters of its final window, and is otherwise ' +
         'unsettled, as under a mixed equilibrium or in taking turns. An outcome can be both Pareto-optimal and an equilibrium.');
    sortableTable(cards, atPoint('suite-games.csv').map(row => ({...row, game: gameOf(row), equilibria: row.equilibria ?? 'none'})), [
      {key: 'game', title: 'Game', text: true},
      {key: 'pareto_optima', title: 'Pareto optima', text: true},
      {key: 'equilibria', title: 'Pure equilibria', text: true},
      ...endingColumns,
    ]);
    noteExcerpt(cards, 'game-leaderboards.csv');
  },
});
