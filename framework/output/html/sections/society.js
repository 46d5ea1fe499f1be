section({
  id: 'society', title: 'The society', order: 79, table: 'society.csv',
  draw(cards) {
    const rows = rowsOf('society.csv');
    const everyone = rows.length > 1 ? rowsOf('society-totals.csv').map(row => ({...row, player: '(all agents)'})) : [];
    const names = {...titles, final_avg_payoff: 'Final payoff', final_cooperation: 'Final cooperation'};
    const figures = ['avg_payoff', 'cooperation', 'final_avg_payoff', 'final_cooperation'].filter(key => hasValues(rows, key));
    sortableTable(cards, [...rows, ...everyone], [
      {key: 'player', title: 'Player', text: true},
      {key: 'members', title: 'Agents', cell: row => [count(row.members)]},
      ...figures.map(key => ({key, title: names[key]})),
    ]);
    const curves = rowsOf('society-curves.csv');
    for (const key of ['cooperation', 'avg_payoff'].filter(column => hasValues(curves, column))) {
      const points = curves.map(row => ({series: row.player, x: row.meeting, value: row[key], ...intervalOf(row, key)}));
      lineChart(cards, `${titles[key]}, over the meetings`, points,
                {x: 'Meeting', y: titles[key], legend: 'Player', share: key === 'cooperation'});
    }
    note(cards, `${itemFor(manifest.details.societies)}. Intervals are 95%, over independent societies.`);
  },
});
