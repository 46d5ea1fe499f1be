section({
  id: 'society', title: 'The society', order: 79, table: 'society.csv',
  draw(cards) {
    const rows = rowsOf('society.csv');
    const everyone = rows.length > 1 ? rowsOf('society-totals.csv').map(row => ({...row, player: '(all agents)'})) : [];
    const figures = {avg_payoff: titles.avg_payoff, cooperation: titles.cooperation, final_avg_payoff: 'Final payoff', final_cooperation: 'Final cooperation'};
    sortableTable(cards, [...rows, ...everyone], [playerColumn, countColumn('members', 'Agents'), ...filledColumns(rows, figures)]);
    const curves = rowsOf('society-curves.csv');
    for (const key of ['cooperation', 'avg_payoff'].filter(column => hasValues(curves, column))) {
      const points = curves.map(row => ({series: row.player, x: row.meeting, value: row[key], ...intervalOf(row, key)}));
      lineChart(cards, `${titles[key]}, over the meetings`, points,
                {x: 'Meeting', y: titles[key], legend: 'Player', share: key === 'cooperation'});
    }
    note(cards, `${itemFor(manifest.details.societies)}. Intervals are 95%, over independent societies.`);
  },
});
