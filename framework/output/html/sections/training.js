const fieldTitles = {'trained': 'Trained against', 'held-out': 'Held out', 'all': 'All opponents'};
const contenderName = ({role, player}) => role === 'first-generation' ? 'the first generation' : player;
const scoreTitle = () => `Score: ${manifest.details.objective[0].split(',')[0]}`;
const championRows = role => rowsOf('champion.csv').filter(row => row.role === role);
/** The entrant that does best in the champion's place, or else the first generation's leader. */
const baselineRow = () => [...championRows('rival'), ...championRows('first-generation')][0];

/** The first states in full, and all the others as one. */
function openingOf(transitions) {
  const name = state => state < mostDiagramStates ? state : 'later';
  const rows = transitions.filter(row => row.state < mostDiagramStates).map(row => ({...row, next: name(row.next)}));
  return [...rows, {state: 'later', plays: '…', seen: '…', next: 'later'}];
}

section({
  id: 'champion', title: 'Champion', order: 1, table: 'champion.csv',
  draw(cards) {
    for (const sentence of manifest.details.search) note(cards, sentence);
    const rows = rowsOf('champion.csv');
    sortableTable(cards, rows, [
      {...playerColumn, cell: row => row.player ? `${row.player} (${row.role})` : 'Best of the first generation'},
      {key: 'field', title: 'Field', text: true, cell: row => `${fieldTitles[row.field]} (${count(row.opponents)})`},
      {key: 'score', title: 'Score'},
      ...tournaments.length > 1 ? [{key: 'overall_score', title: 'Over the sweep'}] : [],
      ...hasValues(rows, 'ceiling') ? [countColumn('solved_opponents', 'Solved opponents'),
                                       {key: 'solved_avg_payoff', title: 'Payoff against those'},
                                       {key: 'ceiling', title: 'Ceiling'}] : [],
    ]);
    note(cards, "These figures are from fresh random numbers, which the search never saw. The ceiling is the " +
                'most that any strategy could earn in the long run, if it knew each opponent; a short match can pay a little more. ' +
                'It covers the opponents that tourney analyse can solve.');
    const transitions = rowsOf('champion-states.csv');
    const states = distinct(transitions.map(row => row.state)).length;
    if (states > mostDiagramStates) {
      machineDiagram(cards, `The champion's opening: ${mostDiagramStates - 1} of the ${count(states)} states in champion-states.csv`, openingOf(transitions));
    } else if (states > 0) {
      machineDiagram(cards, 'The champion', transitions);
    }
    add(cards, 'details', {className: 'card', open: true}, element('summary', {}, 'Its parameters, as in champion.yaml'),
        tallScroller(element('pre', {}, manifest.details.champion.join('\n').replaceAll('; ', '\n        '))));
  },
});

section({
  id: 'search', title: 'Search', order: 2, table: 'training.csv',
  draw(cards) {
    const rows = rowsOf('training.csv');
    const line = (series, value) => rows.map(row => ({series, x: row.evaluations, value: value(row)}));
    const [champion] = championRows('champion');
    const [rival] = championRows('rival');
    lineChart(cards, 'Progress', [
      ...line("each generation's best", row => row.score),
      ...line('champion, on fresh seeds', () => champion.score),
      ...rival ? line(rival.player, () => rival.score) : [],
    ], {x: 'Evaluations', y: scoreTitle(), dots: rows.length < 20});
    const sizes = rowsOf('champion-sizes.csv').filter(row => row.field !== 'all');
    if (sizes.length) {
      lineChart(cards, 'The best machine found with each number of states', sizes.map(row =>
        ({series: fieldTitles[row.field], x: row.states, value: row.score, ...intervalOf(row, 'score')})),
      {x: 'States', y: scoreTitle(), dots: true});
    }
    note(cards, "The best of a generation is partly the luckiest, so its line runs a little high.");
  },
});

const mostGains = 15;

function gainChart(cards, caption, rows, baseline) {
  const y = {scale: 'y', field: 'opponent', band: 0.5};
  const dots = rows.flatMap(row => [[baseline, row.baseline_score], ['champion', row.score]].map(([who, value]) =>
    ({opponent: row.opponent, who, value, tip: `${who} against ${row.opponent}: ${figure(value)}`})));
  chart(cards, caption, {
    height: Math.max(60, 20 * rows.length),
    data: [{name: 'rows', values: rows}, {name: 'dots', values: dots}],
    scales: [linearScale('x', dots.map(dot => dot.value), {padding: 8}), bandScale('y', rows.map(row => row.opponent)),
             colourScale(['champion', baseline], [palette[0], palette[1]])],
    axes: [valueAxis('x', scoreTitle()), nameAxis('y', 'Opponent', {grid: true})],
    legends: [{fill: 'colour', orient: 'top', direction: 'horizontal'}],
    marks: [
      mark('rule', 'rows', {x: on('x', 'baseline_score'), x2: on('x', 'score'), y, stroke: fixed(grey), strokeWidth: fixed(3)}),
      mark('symbol', 'dots', {x: on('x', 'value'), y, fill: on('colour', 'who'), size: fixed(70), ...tip}),
    ],
  });
}

section({
  id: 'gains', title: 'Where it gains', order: 3, table: 'champion-opponents.csv',
  draw(cards) {
    const rows = rowsOf('champion-opponents.csv').sort((a, b) => b.gain - a.gain);
    const baseline = baselineRow() && contenderName(baselineRow());
    const gains = rows.filter(row => row.gain > 0).slice(0, mostGains);
    const losses = rows.filter(row => row.gain < 0).reverse().slice(0, mostGains);
    if (gains.length) gainChart(cards, `Its largest gains over ${baseline}`, gains, baseline);
    if (losses.length) gainChart(cards, `Its largest losses to ${baseline}`, losses, baseline);
    sortableTable(cards, rows, [
      {key: 'opponent', title: 'Opponent', text: true},
      {key: 'field', title: 'Field', text: true, cell: row => fieldTitles[row.field]},
      {key: 'score', title: 'Score'},
      ...baseline ? [{key: 'gain', title: `Gain over ${baseline}`}] : [],
      ...hasValues(rows, 'ceiling') ? [{key: 'avg_payoff', title: 'Payoff'}, {key: 'ceiling', title: 'Ceiling'}] : [],
    ]);
  },
});
