const sideName = row => `${row.player} against ${opponentOf(row)}`;
const sameSide = (a, b) => a.player === b.player && opponentOf(a) === opponentOf(b);
const percent = share => share == null ? '' : `${(100 * share).toFixed(0)}%`;
const repetitionsOf = row => row.repetitions ?? row.repetitions_played;
const mostSides = 12;

/** Offers the sides of a table, and returns the rows of the one picked. */
function pickSide(pick, file) {
  const [, own] = pickPlayer(pick, file);
  const opponent = pick('Opponent', learnersFirst(own.map(opponentOf)));
  return own.filter(row => opponentOf(row) === opponent);
}

const shareColumn = (key, title) => ({key, title, cell: row => percent(row[key])});
const summaryColumns = [
  playerColumn,
  {key: 'opponent', title: 'Opponent', text: true, cell: opponentOf},
  shareColumn('stable', 'Stable'),
  {key: 'frozen_payoff', title: 'Payoff'},
  {key: 'profit_gain', title: 'Profit gain'},
  {key: 'frozen_regret', title: 'Regret', ascending: true},
  shareColumn('equilibrium', 'Equilibrium'),
  {key: 'cycle_1', title: 'Cycles of 1, 2, more', cell: row =>
    row.cycle_1 == null ? '' : [row.cycle_1, row.cycle_2, row.cycle_longer].map(percent).join(', ')},
  shareColumn('forced_unprofitable', 'Forced move does not pay'),
  {key: 'forced_rival_change', title: "Rival's change"},
  {key: 'forced_rounds', title: 'Rounds to a cycle'},
];

section({
  id: 'policies', title: 'Frozen policies', order: 20, table: 'policy-summary.csv',
  draw(cards) {
    const rows = rowsByRank(rowsOf('policy-summary.csv'));
    sortableTable(cards, rows, summaryColumns.filter(({key}) => hasValues(rows, key)));
    note(cards, 'After each repetition the players are frozen: they play on, but no longer learn or explore. The table gives the ' +
         'long-run figures of that play, as means over the repetitions with their 95% intervals. Regret is how much more a best ' +
         'response would earn. In an equilibrium, nobody gains by changing one move. The last columns tell what follows when the ' +
         'player is forced to change one move.');
    for (const row of rows.filter(one => one.incomplete > 0).slice(0, mostSides)) {
      note(cards, `${sideName(row)}, in ${count(row.incomplete)} of ${count(repetitionsOf(row))} repetitions: ${row.reason}.`);
    }
  },
});

section({
  id: 'response', title: 'Forced move', order: 22, table: 'impulse-response.csv',
  draw(cards, pick) {
    const rows = pickSide(pick, 'impulse-response.csv');
    const series = [`${rows[0].player}, forced`, rows[0].opponent === rows[0].player ? 'its partner' : rows[0].opponent];
    for (const [column, title] of [['action', 'Mean action'], ['cooperation', 'Cooperation rate'], ['payoff', 'Payoff']]) {
      if (!hasValues(rows, column)) continue;
      const points = rows.flatMap(row => [column, `opponent_${column}`].map((key, i) =>
        ({series: series[i], x: row.round, value: row[key], ...intervalOf(row, key)})));
      lineChart(cards, `${title} after one forced move by ${rows[0].player}`, points,
                {x: 'Round', y: title, legend: 'Player', series, dots: rows.length <= 41, share: column === 'cooperation'});
    }
    const force = manifest.spec.policies?.force ?? 'best-reply';
    const move = force === 'best-reply' ? "its best reply to the others' moves" : force;
    note(cards, `In round 1 the player is made to play ${sweepKeys.includes('policies.force') ? 'the swept move' : move}, ` +
         'and then all follow their frozen policies. Bands are 95% intervals.');
  },
});

const companies = ['own partner', 'stranger'];

/** A pair of bars for each side. `columns` has a column for each of `companies`. */
function companyBars(cards, sides, columns, title) {
  const onePlayer = sides.length > 1 && distinct(sides.map(row => row.player)).length === 1;
  const nameOf = row => onePlayer ? opponentOf(row) : row.player === row.opponent && row.seat == null ? row.player : sideName(row);
  const bars = sides.flatMap(row => columns.map((key, i) => ({
    side: nameOf(row), company: companies[i], value: row[key], ...intervalOf(row, key),
    tip: `${sideName(row)}, with ${companies[i]}: ${withPlusMinus(row, key)}`,
  })));
  const y = shift => ({signal: `scale('y', datum.side) + bandwidth('y') / 2 + ${shift} + (datum.company === '${companies[0]}' ? -17 : 1)`});
  chart(cards, `${title}, with its partner and with a stranger`, {
    height: 46 * sides.length,
    data: [{name: 'bars', values: bars}],
    scales: [linearScale('x', [0, ...bars.flatMap(bar => [bar.low, bar.high])]), bandScale('y', distinct(bars.map(bar => bar.side))), colourScale(companies)],
    axes: [valueAxis('x', `${title}, with 95% interval`), nameAxis('y', onePlayer ? `Opponent of ${shortName(sides[0].player, 24)}` : 'Player')],
    legends: [{fill: 'colour', orient: 'top', direction: 'horizontal', symbolType: 'square'}],
    marks: [
      mark('rect', 'bars', {x: {scale: 'x', value: 0}, x2: on('x', 'value'), y: y(0), height: fixed(16), fill: on('colour', 'company'), ...tip}),
      mark('rule', 'bars', {x: on('x', 'low'), x2: on('x', 'high'), y: y(8), stroke: fixed('#1c2530'), strokeWidth: fixed(1.5)}),
    ],
  });
}

/** A dot for each repetition of a side. One below the diagonal does worse with a stranger. */
function companyScatter(cards, side) {
  const runs = rowsOf('policies.csv').filter(row => sameSide(row, side) && row.stranger_payoff != null).slice(0, 2000);
  if (!runs.length) return;
  const payoffs = runs.flatMap(row => [row.frozen_payoff, row.stranger_payoff]);
  const ends = linearScale('x', payoffs).domain.map(value => ({value}));
  const which = runs.length < repetitionsOf(side) ? `${count(runs.length)} of the repetitions` : 'each repetition';
  chart(cards, `${sideName(side)}: ${which}`, {
    height: 250,
    data: [{name: 'runs', values: runs}, {name: 'ends', values: ends}],
    scales: [linearScale('x', payoffs, {padding: 8}), linearScale('y', payoffs, {padding: 8})],
    axes: [valueAxis('x', 'Payoff with its own partner'), valueAxis('y', 'Payoff with a stranger')],
    marks: [
      mark('line', 'ends', {x: on('x', 'value'), y: on('y', 'value'), stroke: fixed(grey), strokeWidth: fixed(1)}),
      mark('symbol', 'runs', {x: on('x', 'frozen_payoff'), y: on('y', 'stranger_payoff'), size: fixed(30), fill: fixed(palette[0]), fillOpacity: fixed(0.35)}, {aria: false}),
    ],
  });
}

section({
  id: 'cross-play', title: 'Cross-play', order: 24, shown: hasValues(allRows('policy-summary.csv'), 'stranger_payoff'),
  draw(cards, pick) {
    const all = rowsOf('policy-summary.csv').filter(row => row.stranger_payoff != null && row.frozen_payoff != null);
    const player = all.length > mostSides ? pick('Player', byRank(all.map(row => row.player))) : null;
    const sides = all.filter(row => player === null || row.player === player);
    if (!sides.length) {
      note(cards, 'This page holds none for this tournament.');
      return;
    }
    const figures = [
      ['Profit gain', 'profit_gain', 'stranger_profit_gain'],
      ['Payoff per round', 'frozen_payoff', 'stranger_payoff'],
      ['Cooperation rate', 'frozen_cooperation', 'stranger_cooperation'],
    ].filter(([, column]) => hasValues(sides, column));
    const [title, ...columns] = figures[pick('Figure', figures.map(([name], i) => [i, name]))];
    companyBars(cards, sides.slice(0, mostSides), columns, title);
    companyScatter(cards, sides[pick('Repetitions of', sides.map((row, i) => [i, sideName(row)]))]);
    note(cards, 'A stranger is the same opponent, trained in another repetition.' +
         (sides.length > mostSides ? ` The bars show the first ${mostSides} of ${count(sides.length)} sides.` : ''));
  },
});

section({
  id: 'diagrams', title: 'What was learned', order: 26, table: 'policy-diagrams.csv',
  draw(cards, pick) {
    for (const arrows of groupBy(pickSide(pick, 'policy-diagrams.csv'), row => row.rank).values()) {
      const {share} = arrows[0];
      machineDiagram(cards, `${share < 0.01 ? 'Under 1%' : percent(share)} of the policies of ${arrows[0].player}`, arrows);
    }
    note(cards, "The commonest frozen policies. Each circle shows the move that the player makes there. It then follows the arrow that names " +
         "the opponent's move. A label such as C/D gives the player's own move first, where that can vary.");
  },
});
