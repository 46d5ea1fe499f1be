const unclear = 'too close to call';
const mostPoints = 200;
const mostCategories = 40;

/** Whether most of the values would lie in the first tenth of an even axis, as with 1, 10, 100, 1000. */
function crowdedAtStart(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted.length > 2 && sorted[0] > 0 && sorted[sorted.length >> 1] <= sorted.at(-1) / 10;
}

function drawLines(cards, caption, rows, column, key, more) {
  const values = valuesOf(key);
  const numeric = isNumeric(values);
  const most = numeric ? mostPoints : mostCategories;
  const shown = new Set(thinned(values, most));
  const points = slice(rows, key).filter(row => row[column] != null && shown.has(valueOf(row, key))).sort((a, b) => a.tournament - b.tournament).map(row => ({
    series: row.player, x: numeric ? Number(valueOf(row, key)) : valueOf(row, key), value: row[column], ...intervalOf(row, column),
    tip: `${row.player}\n${sweepKeys[key]} = ${valueOf(row, key)}: ${more?.ranks ? rankText(row, column) : withPlusMinus(row, column)}`,
  }));
  const series = byRank(points.map(point => point.series));
  lineChart(cards, `${caption} by ${sweepKeys[key]}${heldValues(key)}${thinningWords(values, most)}`, points,
            {x: sweepKeys[key], y: titles[column], legend: 'Player', series, dots: values.length <= 30,
             logarithmic: numeric && crowdedAtStart(values.map(Number)), ...more});
}

function drawWinners(cards, standings, rank, keys) {
  const firsts = slice(standings, ...keys).filter(row => row[rank] === 1);
  const cells = [...groupBy(firsts, row => row.tournament).values()].map(([row, ...tied]) => {
    const value = tied.length || row[`worst_${rank}`] > 1 ? unclear : row.player;
    return {row, value, text: `first: ${[row, ...tied].map(first => `${first.player} ${rankRange(first, rank)}`.trim()).join(', ')}`};
  });
  const winners = byRank(cells.map(cell => cell.value));
  sweepMap(cards, rank === 'rank' ? 'Who ranks first' : 'Who ranks first by relative payoff', cells, keys,
          {legend: 'First', categories: winners, unclear});
}

/** The rows of pairings.csv, each with its side's profit gain and frozen figures. */
function withLearningFigures(pairings) {
  const sideOf = row => JSON.stringify([row.tournament, row.player, row.opponent, row.seat]);
  const [gains, frozen] = ['profit_gain.csv', 'policy-summary.csv'].map(file => new Map(allRows(file).map(row => [sideOf(row), row])));
  if (!gains.size && !frozen.size) return pairings;
  return pairings.map(row => {
    const {profit_gain, profit_gain_ci95, ...rest} = frozen.get(sideOf(row)) ?? {};
    return {...rest, frozen_profit_gain: profit_gain, frozen_profit_gain_ci95: profit_gain_ci95, ...gains.get(sideOf(row)), ...row};
  });
}

section({
  id: 'sweep', title: 'Sweep', order: 5,
  shown: variedKeys.length > 0 && allRows('pairings.csv').length > 0,
  draw(cards, pick) {
    const [across, up] = pickAxes(pick);
    const pool = pick('Pool', distinct(allRows('leaderboard.csv').map(row => row.pool)).map(name => [name, name ?? 'everyone']));
    const standings = allRows('leaderboard.csv').filter(row => row.pool === pool);
    const pairings = withLearningFigures(allRows('pairings.csv'));
    const field = standings.length ? [[null, 'the field']] : [];
    // A profit gain belongs to a side, so the page then opens on an opponent.
    const gainful = byRank(pairings.filter(row => (row.frozen_profit_gain ?? row.final_profit_gain) != null).map(opponentOf));
    const opponent = pick('Against', distinct([...gainful, ...field, ...byRank(pairings.map(opponentOf))]));
    const rows = opponent === null ? standings : pairings.filter(row => opponentOf(row) === opponent);
    // A learner's mean over the whole match is mostly its exploration.
    const opening = rows.some(row => isLearner(row.player)) ?
      ['frozen_profit_gain', 'final_profit_gain', 'final_avg_payoff'] : ['profit_gain'];
    const column = pick('Figure', measuresIn(rows, distinct([...opening, ...Object.keys(titles)])));
    const caption = titles[column] + (opponent === null ? '' : ` against ${opponent}`);
    const rank = column === 'relative_payoff' ? 'relative_rank' : 'rank';
    const contested = hasContest(standings);

    if (up !== undefined) {
      const player = pick('Player', learnersFirst(rows.filter(row => row[column] != null).map(row => row.player)));
      const cells = slice(rows, across, up).filter(row => row.player === player && row[column] != null)
        .map(row => ({row, value: row[column], text: withPlusMinus(row, column)}));
      sweepMap(cards, `${player}: ${caption.toLowerCase()}`, cells, [across, up],
              {legend: titles[column], diverging: column === 'relative_payoff', digits: 5});
      if (contested) drawWinners(cards, standings, rank, [across, up]);
    }
    drawLines(cards, caption, rows, column, across);
    if (contested) {
      drawLines(cards, rank === 'rank' ? 'Rank' : 'Relative rank', standings, rank, across, {y: 'Rank', ranks: true});
    }
    noteExcerpt(cards, opponent === null ? 'leaderboard.csv' : 'pairings.csv');
    note(cards, 'Bands are 95% intervals. The sections below show one tournament of the sweep: pick it at the top of the page.');
  },
});
