const mostGames = 120;
const mostPlayers = 40;

/** The rows at the sweep point that the reader picked, whichever game is picked. */
function atPoint(file) {
  const here = tournaments[chosen.tournament] ?? [];
  const inside = tournaments.map(other => other.every((value, key) => key === suiteKey || value === here[key]));
  return allRows(file).filter(row => inside[row.tournament]);
}
const gameOf = row => tournaments[row.tournament][suiteKey];

const endingColumns = [
  {key: 'ends_pareto_optimal', title: 'Pareto-optimal'},
  {key: 'ends_at_equilibrium', title: 'At equilibrium'},
  {key: 'ends_unsettled', title: 'Unsettled'},
];

function drawEndings(cards, players, column, colour) {
  const points = players.slice(0, mostPlayers).map(row =>
    ({name: row.player, value: row[column], ...intervalOf(row, column), tip: `${row.player}: ${withPlusMinus(row, column)}`}));
  intervalChart(cards, titles[column], points, 'Share of its matches, with 95% interval', colour);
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
  heatMap(cards, `${titles[column]} in ${which}`, cells,
          {xs, ys, x: 'Game', y: 'Player', legend: titles[column], diverging: column === 'relative_payoff'});
}

section({
  id: 'suite', title: 'Suite of games', order: 15, shown: allRows('suite.csv').length > 0,
  draw(cards, pick) {
    const players = atPoint('suite.csv');
    drawEndings(cards, players, 'ends_pareto_optimal', palette[2]);
    drawEndings(cards, players, 'ends_at_equilibrium', palette[1]);
    sortableTable(cards, players, [
      {key: 'player', title: 'Player', text: true},
      {key: 'mean_rank', title: 'Mean rank', ascending: true, cell: row => [row.mean_rank.toFixed(1)]},
      {key: 'games_won', title: 'Games won', cell: row => [count(row.games_won)]},
      ...endingColumns,
    ]);
    note(cards, 'A match ends in the joint action that fills three quarters of its final window, and is otherwise ' +
         'unsettled, as under a mixed equilibrium or in taking turns. An outcome can be both Pareto-optimal and an equilibrium.');
    drawGames(cards, players, pick('Figure', ['avg_payoff', 'final_avg_payoff', 'relative_payoff'].map(key => [key, titles[key]])));
    sortableTable(cards, atPoint('suite-games.csv').map(row => ({...row, game: gameOf(row), equilibria: row.equilibria ?? 'none'})), [
      {key: 'game', title: 'Game', text: true},
      {key: 'pareto_optima', title: 'Pareto optima', text: true},
      {key: 'equilibria', title: 'Pure equilibria', text: true},
      ...endingColumns,
    ]);
    noteExcerpt(cards, 'game-leaderboards.csv');
  },
});
