const mostLabels = 40;

function point(row, labelled, whiskers) {
  const ends = column => whiskers ? intervalOf(row, column) : {low: row[column], high: row[column]};
  const [x, y] = [ends('relative_payoff'), ends('avg_payoff')];
  return {
    label: labelled ? row.player : '',
    x: row.relative_payoff, left: x.low, right: x.high,
    y: row.avg_payoff, low: y.low, high: y.high,
    tip: `${row.player}\naverage ${figure(row.avg_payoff)}, relative ${figure(row.relative_payoff)}`,
  };
}

section({
  id: 'trade-off', title: 'Earning and winning', order: 17,
  shown: hasContest(allRows('leaderboard.csv')),
  draw(cards) {
    const rows = rowsOf('leaderboard.csv');
    if (!rows.length) return;
    const points = rows.map((row, i) => point(row, i < mostLabels, rows.length <= mostLabels));
    const cells = tables.get('leaderboard.csv').summary.players === rows.length ? [] :
      largeGroups('leaderboard.csv').flatMap(group => group.cells).map(
        ({count: members, relative_payoff: [left, right], avg_payoff: [low, high]}) =>
          ({members, left, right, low, high, tip: `${count(members)} of the players`}));
    const all = [...points, ...cells];
    const [x, y] = [on('x', 'x'), on('y', 'y')];
    const [across, up] = [{x: on('x', 'left'), x2: on('x', 'right')}, {y: on('y', 'low'), y2: on('y', 'high')}];
    const colour = fixed(palette[cells.length ? 3 : 0]);
    chart(cards, 'Average against relative payoff', {
      height: rows.length > 12 ? 440 : 300,
      data: [{name: 'points', values: points}, {name: 'cells', values: cells}],
      scales: [
        linearScale('x', all.flatMap(item => [item.left, item.right]), {padding: 40, nice: false}),
        linearScale('y', all.flatMap(item => [item.low, item.high]), {padding: 24, nice: false}),
        {name: 'crowd', type: 'log', domain: [1, cells.reduce((most, cell) => Math.max(most, cell.members), 10)],
         range: ['#e3edf5', '#5a9fd0']},
      ],
      axes: [valueAxis('x', titles.relative_payoff),
             valueAxis('y', titles.avg_payoff)],
      legends: cells.length ? [{fill: 'crowd', title: 'Players', format: 'd'}] : [],
      marks: [
        mark('rect', 'cells', {...across, ...up, fill: on('crowd', 'members'), ...tip}, {aria: false}),
        mark('rule', 'points', {...across, y, stroke: colour, opacity: fixed(0.5)}, {aria: false}),
        mark('rule', 'points', {...up, x, stroke: colour, opacity: fixed(0.5)}, {aria: false}),
        mark('symbol', 'points', {x, y, fill: colour, fillOpacity: fixed(0.85), size: fixed(rows.length > mostLabels ? 40 : 80), ...tip}, {name: 'dots'}),
        mark('text', 'dots', {text: {signal: "shortName(datum.datum.label, 32)"}}, {
          interactive: false,
          transform: [{type: 'label', size: {signal: '[width, height]'}, offset: [2],
                       anchor: ['top-right', 'top-left', 'bottom-right', 'bottom-left', 'right', 'left']}],
        }),
      ],
    }, {renderer: cells.length > 1500 ? 'canvas' : 'svg'});
    note(cards, 'Higher up, a player earns more. Further right, it earns more than its opponent in more rounds.' +
         (rows.length <= mostLabels ? ' Lines are 95% intervals.' : '') + (cells.length ? ' Shading counts the whole field.' : '') +
         ' Point at a dot to see its name.');
  },
});
