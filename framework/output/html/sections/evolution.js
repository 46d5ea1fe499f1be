const falling = (rows, column) => rows.sort((a, b) => b[column] - a[column]);
const noteProcess = cards =>
  note(cards, `${itemFor(manifest.details.processes)}. ${itemFor(manifest.details.payoffs) ?? ''}`);

/** A row's figure with its 95% interval. Files without the interval get two standard errors. */
function withInterval(row, column) {
  const [value, reach] = [row[column], 2 * (row[`${column}_se`] ?? 0)];
  return {
    value,
    low: row[`${column}_low`] ?? Math.max(0, value - reach),
    high: row[`${column}_high`] ?? Math.min(1, value + reach),
  };
}

function shareChart(cards, caption, rows, title, range) {
  const points = rows.map(row => ({name: seatedName(row), ...range(row)}));
  for (const point of points) {
    point.tip = `${point.name}: ${distinct([point.low, point.high].map(end => figure(end))).join(' to ')}`;
  }
  if (points.length) intervalChart(cards, caption, falling(points, 'high'), title);
}

section({
  id: 'fixation', title: 'Fixation', order: 80, table: 'fixation.csv',
  draw(cards) {
    const rows = falling(rowsOf('fixation.csv').filter(row => row.members > 0), 'at_most');
    shareChart(cards, 'The chance of taking over, with its 95% interval', rows, 'Fixation probability', row =>
      row.fixation == null ? {value: row.at_least, low: row.fixation_low ?? row.at_least, high: row.fixation_high ?? row.at_most} :
        withInterval(row, 'fixation'));
    const columns = {fixation: 'Fixation', fixation_se: 'Standard error', fixation_low: '95% low', fixation_high: '95% high', exact: 'Exact'};
    if (rows.some(row => row.at_least < row.at_most)) {
      Object.assign(columns, {at_least: 'At least', at_most: 'At most'});
      note(cards, 'Some runs stopped before one type had taken over. "At least" counts them as lost, and "At most" as won.');
    }
    const tiny = rows.some(row => row.exact > 0 && row.exact < 5e-4);
    sortableTable(cards, rows, [
      seatedPlayerColumn,
      countColumn('members', 'Members'),
      ...filledColumns(rows, columns).map(column => column.key === 'exact' && tiny ? {...column, cell: row => row.exact?.toExponential(2)} : column),
    ]);
    noteProcess(cards);
  },
});

section({
  id: 'trajectory', title: 'The population over time', order: 82, table: 'trajectory.csv',
  draw(cards) {
    const points = rowsOf('trajectory.csv').map(row =>
      ({series: seatedName(row), x: row.generation, ...withInterval(row, 'share')}));
    lineChart(cards, 'Shares of the population', points,
              {x: 'Generation', y: 'Share', legend: 'Player', share: true});
    shareChart(cards, 'Mean share over the second half', rowsOf('abundance.csv'), 'Share',
               row => withInterval(row, 'share'));
    noteProcess(cards);
  },
});

section({
  id: 'residents', title: 'The residents', order: 83, table: 'resident-curves.csv',
  draw(cards) {
    const points = rowsOf('resident-curves.csv').map(row =>
      ({series: row.figure, x: row.mutants, value: row.mean, ...intervalOf(row, 'mean')}));
    for (const name of ['avg_payoff', 'cooperation']) {
      const own = points.filter(point => point.series === name);
      if (own.length) lineChart(cards, titles[name], own, {x: 'Mutants', y: titles[name], share: name === 'cooperation'});
    }
    lineChart(cards, 'Parameters', points.filter(point => point.series.startsWith('params.')),
              {x: 'Mutants', y: 'Mean value', legend: 'Parameter'});
    sortableTable(cards, rowsOf('residents.csv'),
                  [{key: 'figure', title: 'Figure', text: true, cell: row => ({...titles, takeovers: 'Takeovers'})[row.figure]}, {key: 'mean', title: 'Mean over the second half'}]);
    noteProcess(cards);
  },
});

/** The types on a circle, with an arrow from a resident to each mutant that selection favours. */
function invasionDiagram(cards, types, invasions) {
  const radius = 130;
  const rounding = 1e-9;
  const nodes = new Map(types.map((type, i) => {
    const {player, share} = type;
    const {low, high} = withInterval(type, 'share');
    const percent = distinct([low, high].map(end => (100 * end).toFixed(1))).join(' to ');
    const angle = 2 * Math.PI * i / types.length;
    const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
    const r = 6 + 22 * Math.sqrt(share);
    return [player, {
      x: radius * (1 + dx), y: radius * (1 + dy), r, size: 4 * r * r,
      player, percent: `${percent}%`, tip: `${player}: ${figure(share)}`,
      dx: (r + 6) * dx, dy: (r + 16) * dy - 6, align: dx > 0.1 ? 'left' : dx < -0.1 ? 'right' : 'center',
    }];
  }));
  const links = invasions.filter(row => nodes.has(row.resident) && nodes.has(row.mutant)).map(row => {
    const [from, to] = [nodes.get(row.resident), nodes.get(row.mutant)];
    const [low, high] = [row.relative_low ?? row.relative_to_neutral, row.relative_high ?? row.relative_to_neutral];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    return {
      x: from.x, y: from.y, x2: to.x - (to.r + 7) * Math.cos(angle), y2: to.y - (to.r + 7) * Math.sin(angle),
      pair: JSON.stringify([row.resident, row.mutant].sort()),
      angle: 90 + angle * 180 / Math.PI, favoured: low > 1 + rounding, disfavoured: high < 1 - rounding,
      thickness: Math.min(4, 0.7 + Math.log10(row.relative_to_neutral) * 1.5),
      tip: `${row.mutant} invades ${row.resident}: ${distinct([low, high].map(end => figure(end))).join(' to ')} times neutral`,
    };
  });
  const unclear = links.filter(link => !link.favoured && !link.disfavoured);
  const fields = (...names) => Object.fromEntries(names.map(name => [name, {field: name}]));
  const line = {...fields('x', 'y', 'x2', 'y2'), ...tip};
  chart(cards, 'Invasion diagram', {
    width: 2 * radius,
    height: 2 * radius,
    data: [
      {name: 'nodes', values: [...nodes.values()]},
      {name: 'arrows', values: links.filter(link => link.favoured)},
      {name: 'neutral', values: [...groupBy(unclear, link => link.pair).values()].map(([one]) => one)},
    ],
    marks: [
      mark('rule', 'neutral', {...line, stroke: fixed(grey), strokeDash: fixed([4, 4])}),
      mark('rule', 'arrows', {...line, stroke: fixed(darkGrey), strokeWidth: {field: 'thickness'}}),
      mark('symbol', 'arrows', {
        x: {field: 'x2'}, y: {field: 'y2'}, ...fields('angle'), shape: fixed('triangle'), size: fixed(110), fill: fixed(darkGrey), ...tip,
      }),
      mark('symbol', 'nodes', {...fields('x', 'y', 'size'), fill: fixed(palette[0]), ...tip}),
      mark('text', 'nodes', {...fields('x', 'y', 'dx', 'dy', 'align'), baseline: fixed('middle'), lineHeight: fixed(12),
                             text: {signal: "[shortName(datum.player, 20), datum.percent]"}}),
    ],
  });
}

section({
  id: 'rare-mutation', title: 'Rare mutation', order: 84, table: 'stationary.csv',
  draw(cards) {
    const types = falling(rowsOf('stationary.csv'), 'share');
    shareChart(cards, 'How long each type holds the population', types, 'Share of the time', row => withInterval(row, 'share'));
    if (!rowsOf('invasion.csv').length) return;
    invasionDiagram(cards, types.slice(0, 10), rowsOf('invasion.csv'));
    note(cards, 'When mutants are rare, one type holds the population at a time. An arrow leads from that resident to a mutant ' +
         'that takes over more often than it would by chance alone. A dashed line means that the data cannot tell.' +
         (types.length > 10 ? ' The diagram shows the ten commonest types.' : ''));
  },
});

section({
  id: 'stationary-states', title: 'Time in each state', order: 86, table: 'stationary-states.csv',
  draw(cards) {
    const rows = rowsOf('stationary-states.csv');
    const columns = {share: 'Share of the rounds', avg_payoff: 'Payoff per round', cooperation: 'Cooperation'};
    sortableTable(cards, rows, [
      {key: 'state', title: 'State', text: true, cell: row => row.state || 'All rounds'},
      ...filledColumns(rows, columns),
    ]);
    note(cards, "When mutants are rare, one type holds the population at a time. These are each type's exact figures against itself, weighted by its share of the time.");
  },
});
