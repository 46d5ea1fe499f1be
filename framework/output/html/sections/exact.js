const responseTitles = {
  responder_payoff: "Responder's payoff",
  payoff_worst_case: "Player's payoff, worst case",
  payoff_best_case: "Player's payoff, best case",
};

section({
  id: 'best-responses', title: 'Best responses', order: 70, table: 'best-responses.csv',
  draw(cards) {
    const rows = rowsOf('best-responses.csv').sort((a, b) => b.payoff_worst_case - a.payoff_worst_case);
    for (const group of largeGroups('best-responses.csv').filter(({cells}) => cells.length)) {
      Object.entries(responseTitles).forEach(([column, title], i) => histogram(
        cards, `The ${count(group.members)} members of ${group.family || 'the field'}: ${title.toLowerCase()}`, group, column, title, palette[i]));
    }
    intervalChart(cards, 'Payoff against a best response, from the worst case (dot) to the best', rows.map(row => ({
      name: seatedName(row), value: row.payoff_worst_case, low: row.payoff_worst_case, high: row.payoff_best_case,
      tip: `${seatedName(row)}: ${figure(row.payoff_worst_case)} to ${figure(row.payoff_best_case)}`,
    })), "Player's payoff per round");
    sortableTable(cards, rows, [
      seatedPlayerColumn,
      countColumn('states', 'States'),
      ...filledColumns(rows, responseTitles),
    ]);
    note(cards, 'The responder knows the player, and earns as much as it can against it. Where several strategies do that, ' +
         'the worst case is the one that leaves the player least, and the best case the one that leaves it most.');
  },
});

section({
  id: 'exact-pairings', title: 'Exact pairings', order: 72, table: 'exact-pairings.csv',
  draw(cards, pick) {
    const rows = rowsOf('exact-pairings.csv');
    pairingMap(cards, pick, rows, measuresIn(rows, ['avg_payoff', 'relative_payoff', 'cooperation', 'regret']));
  },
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
    const rows = rowsOf('regret.csv');
    pairingMap(cards, pick, rows, measuresIn(rows, ['regret', 'final_regret']));
    note(cards, "Regret is how much more the best possible strategy would earn against that opponent than the player did.");
  },
});

section({
  id: 'not-analysed', title: 'Not analysed', order: 76, table: 'not-analysed.csv',
  draw: cards => sortableTable(cards, rowsOf('not-analysed.csv'), [
    {...playerColumn, cell: row => seatedName(row) + (row.opponent ? ` against ${row.opponent}` : '')},
    {key: 'reason', title: 'Why', text: true},
  ]),
});
