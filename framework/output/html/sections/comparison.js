const [a, b] = manifest.details?.compared ?? [];
const undecided = 'too close to call';
const outcomes = [`${a} is better`, `${b} is better`, undecided];
const outcomeOf = row => row.better == null ? undecided : `${row.better} is better`;
const differenceTitle = `${a} minus ${b}, per round`;
const mostOpponents = 30;

/** A dot with a whisker for each row, coloured by who is better, about a line at 0. */
function differenceChart(cards, caption, rows, nameOf, nameTitle) {
  const points = rows.map(row => ({...intervalPoint(nameOf(row), row, 'difference'), outcome: outcomeOf(row)}));
  const y = {scale: 'y', field: 'name', band: 0.5};
  const colour = on('colour', 'outcome');
  chart(cards, caption, {
    height: Math.max(60, 20 * points.length),
    data: [{name: 'points', values: points}],
    scales: [linearScale('x', [0, ...points.flatMap(point => [point.low, point.high])], {padding: 8}),
             bandScale('y', points.map(point => point.name)), colourScale(outcomes, [palette[0], palette[1], darkGrey])],
    axes: [valueAxis('x', differenceTitle), nameAxis('y', nameTitle, {grid: true})],
    legends: [{fill: 'colour', orient: 'top', direction: 'horizontal'}],
    marks: [
      {type: 'rule', encode: {update: {x: {scale: 'x', value: 0}, y: fixed(0), y2: {signal: 'height'}, stroke: fixed(darkGrey)}}},
      mark('rule', 'points', {x: on('x', 'low'), x2: on('x', 'high'), y, stroke: colour, strokeWidth: fixed(2)}),
      mark('symbol', 'points', {x: on('x', 'value'), y, fill: colour, size: fixed(60), ...tip}),
    ],
  });
}

/** The rows that differ most, from A's best to B's best, and a phrase if some are left out. */
function largest(rows) {
  const kept = [...rows].sort((one, other) => Math.abs(other.difference) - Math.abs(one.difference)).slice(0, mostOpponents);
  return [kept.sort((one, other) => other.difference - one.difference),
          kept.length < rows.length ? `, the ${kept.length} largest of ${count(rows.length)}` : ''];
}

/** The whole field's difference along one swept key, and over a second if there is one. */
function drawSweep(cards, pick, fields) {
  const [across, up] = pickAxes(pick);
  if (across === undefined) return;
  const line = slice(fields, across, suiteKey);
  const caption = `The whole field, by ${sweepKeys[across]}${heldValues(across)}`;
  if (line.length > mostOpponents && isNumeric(valuesOf(across))) {
    const points = line.map(row => ({series: 'whole field', x: Number(valueOf(row, across)), value: row.difference, ...intervalOf(row, 'difference')}));
    lineChart(cards, caption, points, {x: sweepKeys[across], y: differenceTitle, domain: [0]});
  } else {
    differenceChart(cards, caption + thinningWords(line, mostOpponents), thinned(line, mostOpponents), row => valueOf(row, across), sweepKeys[across]);
  }
  if (up === undefined) return;
  const cells = slice(fields, across, up, suiteKey).map(row => ({row, value: outcomeOf(row), text: withPlusMinus(row, 'difference')}));
  sweepMap(cards, 'Where each is better', cells, [across, up], {categories: outcomes, unclear: undecided});
}

section({
  id: 'comparison', title: 'Comparison', order: 1, shown: allRows('comparison.csv').length > 0,
  draw(cards, pick) {
    // The rows of a suite pool its games, whichever game is picked.
    const point = slice(tournaments.map((_, tournament) => ({tournament})), suiteKey)
      .find(({tournament}) => suiteKey < 0 || isPooled(tournament))?.tournament;
    const {summary: [summary], verdicts} = manifest.details;
    add(cards, 'div', {className: 'card wide'}, element('strong', {}, summary),
        ...verdicts.length > 1 ? [element('p', {}, `With the values picked at the top of the page: ${itemFor(verdicts, point)}`)] : []);
    const all = allRows('comparison.csv').filter(row => row.difference != null);
    const rows = all.filter(row => row.tournament === point);
    if (!rows.length) return;
    drawSweep(cards, pick, all.filter(row => row.opponent == null));

    const nameOf = row => row.opponent ?? '(whole field)';
    const [opponents, which] = largest(rows.slice(1));
    differenceChart(cards, `By opponent${which}`, [rows[0], ...opponents], nameOf, 'Opponent');
    const [games, whichGames] = largest(slice(allRows('game_comparisons.csv'), suiteKey));
    if (games.length) differenceChart(cards, `By game${whichGames}`, games, gameOf, 'Game');

    sortableTable(cards, rows.map(row => ({...row, opponent: nameOf(row)})), [
      {key: 'opponent', title: 'Opponent', text: true},
      {key: 'a_payoff', title: a},
      {key: 'b_payoff', title: b},
      // A difference is known to more decimals than either payoff.
      {key: 'difference', title: 'Difference', extra: 1},
      {key: 'better', title: 'Better', text: true},
    ]);
    note(cards, 'Figures are payoffs per round. Both players got the same random numbers, and ± is the 95% interval of their difference. ' +
                'Each row is tested on its own, so about one row in twenty may show a difference that is only luck.');
    noteExcerpt(cards, 'comparison.csv');
  },
});
