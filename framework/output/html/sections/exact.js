const responseTitles = {
  responder_payoff: "Responder's payoff",
  payoff_worst_case: "Player's payoff, worst case",
  payoff_best_case: "Player's payoff, best case",
};
const seatedName = row => row.seat == null ? row.player : `${row.player} (seat ${row.seat})`;
const playerColumn = {key: 'player', title: 'Player', text: true, cell: row => [seatedName(row)]};

section({
  id: 'best-responses', title: 'Best responses', order: 70, table: 'best-responses.csv',
  draw(cards) {
    const rows = rowsOf('best-responses.csv').sort((a, b) => b.payoff_worst_case - a.payoff_worst_case);
    for (const group of largeGroups('best-responses.csv').filter(({cells}) => cells.length)) {
      Object.entries(responseTitles).forEach(([column, title], i) => histogram(
        cards, `The ${count(group.members)} members of ${group.family || 'the field'}: ${title.toLowerCase()}`, group, column, title, palette[i]));
    }
    intervalChart(cards, 'Payoff against a best response, from the worst case (dot) to the best', rows.slice(0, 24).map(row => ({
      name: seatedName(row), value: row.payoff_worst_case, low: row.payoff_worst_case, high: row.payoff_best_case,
      tip: `${seatedName(row)}: ${figure(row.payoff_worst_case)} to ${figure(row.payoff_best_case)}`,
    })), "Player's payoff per round");
    sortableTable(cards, rows, [
      playerColumn,
      {key: 'states', title: 'States', cell: row => [count(row.states)]},
      ...Object.entries(responseTitles).map(([key, title]) => ({key, title})),
    ]);
    note(cards, 'The responder knows the player, and earns as much as it can against it. Where several strategies do that, ' +
         'the worst case is the one that leaves the player least, and the best case the one that leaves it most.');
  },
});

/** A heat map of one of the figures [column, title] of a table of pairings. */
function pairingMap(cards, pick, all, figures) {
  const column = pick('Figure', figures.filter(([key]) => hasValues(all, key)));
  const seat = pick('Seat', distinct(all.map(row => row.seat)).sort((a, b) => a - b));
  const rows = all.filter(row => row.seat === seat && row[column] != null);
  const title = new Map(figures).get(column);
  const names = side => distinct(rows.map(row => row[side])).sort(compareNames);
  const cells = rows.map(row => ({
    x: row.opponent, y: row.player, value: row[column],
    tip: `${row.player} against ${row.opponent}: ${figure(row[column])}`,
  }));
  heatMap(cards, `${title}, row against column`, cells, {
    xs: names('opponent'), ys: names('player'), x: 'Opponent', y: 'Player', legend: title,
    diverging: column === 'relative_payoff',
  });
}

section({
  id: 'exact-pairings', title: 'Exact pairings', order: 72, table: 'exact-pairings.csv',
  draw: (cards, pick) => pairingMap(cards, pick, rowsOf('exact-pairings.csv'), [
    ...['avg_payoff', 'relative_payoff', 'cooperation'].map(key => [key, titles[key]]),
    ['regret', 'Regret per round'],
  ]),
});

section({
  id: 'exact-states', title: 'Exact time in each state', order: 73, table: 'exact-states.csv',
  draw(cards, pick) {
    const all = rowsOf('exact-states.csv');
    const state = pick('State', distinct(all.map(row => row.state)));
    pairingMap(cards, pick, all.filter(row => row.state === state), [['share', `Share of the rounds in ${state}`]]);
  },
});

section({
  id: 'regret', title: 'Regret', order: 74, table: 'regret.csv',
  draw(cards, pick) {
    pairingMap(cards, pick, rowsOf('regret.csv'), [['regret', 'Regret per round'], ['final_regret', 'Final-window regret']]);
    note(cards, "Regret is how much more the best possible strategy would earn against that opponent than the player did.");
  },
});

section({
  id: 'not-analysed', title: 'Not analysed', order: 76, table: 'not-analysed.csv',
  draw: cards => sortableTable(cards, rowsOf('not-analysed.csv'), [
    {...playerColumn, cell: row => [seatedName(row) + (row.opponent ? ` against ${row.opponent}` : '')]},
    {key: 'reason', title: 'Why', text: true},
  ]),
});
