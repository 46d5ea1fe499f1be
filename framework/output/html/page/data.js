// The saved results. A row is an object by column, with the number of its `tournament`.
const saved = JSON.parse(document.getElementById('data').textContent);
const manifest = JSON.parse(saved.manifest);
const sweepKeys = manifest.sweep_keys;
/** The swept values of each tournament, as text. */
const tournaments = saved.sweep.values;
/** The tournament that the reader has picked. */
const chosen = {tournament: 0};
/** A tournament's item in one of the manifest's lists, which also cover those that the page leaves out. */
const itemFor = (list, tournament = chosen.tournament) => list?.[saved.sweep.places[tournament] ?? 0];

const tables = new Map(saved.tables.map(([file, summary, {columns, playerColumns, names, total, rows}]) => {
  const objects = rows.map(cells => {
    const row = {tournament: cells[0]};
    columns.forEach((column, i) => { row[column] = i < playerColumns ? names[cells[i + 1]] : cells[i + 1]; });
    return row;
  });
  return [file, {columns, summary, total, rows: objects}];
}));

// A suite's pooled rows belong to a tournament of their own, whose game is ''. Pooled and single
// games' rows are joined in one table, so that a section shows whichever the menus pick.
const suiteKey = sweepKeys.indexOf('suite.game');
const isPooled = tournament => tournaments[tournament]?.[suiteKey] === '';
for (const [file, other] of [['leaderboard.csv', 'game-leaderboards.csv'], ['pairings.csv', 'suite-pairings.csv']]) {
  const [table, more] = [tables.get(file), tables.get(other)];
  if (table && more) Object.assign(table, {rows: [...table.rows, ...more.rows], total: table.total + more.total});
}

const allRows = file => tables.get(file)?.rows ?? [];
const rowsOf = file => allRows(file).filter(row => row.tournament === chosen.tournament);
const distinct = values => [...new Set(values)];
const hasValues = (rows, column) => rows.some(row => row[column] != null);
const familyOf = name => name.endsWith(']') ? name.split('[')[0] : '';

function groupBy(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    if (!groups.has(key(row))) groups.set(key(row), []);
    groups.get(key(row)).push(row);
  }
  return groups;
}

/** At most `most` of the values, evenly spaced and with both ends. */
const thinned = (values, most) => values.length <= most ? values :
  Array.from({length: most}, (_, i) => values[Math.round(i * (values.length - 1) / (most - 1))]);

/** What a caption adds if `thinned` leaves some out. */
const thinningWords = (values, most) => values.length > most ? `, at ${most} evenly spaced values` : '';

/** What a caption adds if only the first `most` are drawn. */
const topWords = (values, most) => values.length > most ? `, top ${most}` : '';

/** The names of the groups with the largest totals of a column, the largest first. */
function commonest(rows, key, column) {
  const totals = [...groupBy(rows, row => row[key])].map(([name, group]) => [name, group.reduce((sum, row) => sum + row[column], 0)]);
  return totals.sort(([, a], [, b]) => b - a).map(([name]) => name);
}

const compareNames = new Intl.Collator('en', {numeric: true}).compare;

/** Ranks count within a pool, so the rows' pool is listed whole before the columns'. */
const listPosition = (row, rank) => row[rank] + (row.pool === 'columns' ? 1e9 : 0);

/** The chosen tournament's leaderboard, in the order of a rank. */
const standingsBy = rank =>
  rowsOf('leaderboard.csv').sort((a, b) => listPosition(a, rank) - listPosition(b, rank) || compareNames(a.player, b.player));

/** Whether these rows of the leaderboard rank some player against another. */
const hasContest = rows => [...groupBy(rows, row => `${row.tournament} ${row.pool}`).values()].some(pool => pool.length > 1);

/** The names, each once, in the order of the chosen tournament's leaderboard. */
function byRank(names) {
  const ranks = new Map(rowsOf('leaderboard.csv').map(row => [row.player, listPosition(row, 'rank')]));
  const rank = name => ranks.get(name) ?? Number.MAX_SAFE_INTEGER;
  return distinct(names).sort((a, b) => rank(a) - rank(b) || compareNames(a, b));
}

/** The rows in that order, by player and then by opponent. */
function rowsByRank(rows) {
  const order = new Map(byRank(rows.flatMap(row => [row.player, row.opponent ?? ''])).map((name, i) => [name, i]));
  return rows.sort((a, b) => order.get(a.player) - order.get(b.player) || order.get(a.opponent ?? '') - order.get(b.opponent ?? ''));
}

const learnerNames = new Set([...manifest.learners ?? [], ...allRows('policy-summary.csv').map(row => row.player)]);
const isLearner = name => learnerNames.has(name) || learnerNames.has(familyOf(name));
const learnersFirst = names => byRank(names).sort((a, b) => isLearner(b) - isLearner(a));

/** Where a row of curves.csv or probes.csv lies in time, and in what unit. */
const timeOf = row => row.episode ?? row.round;
const timeTitle = rows => hasValues(rows, 'episode') ? 'Episode' : 'Round';

/** A row's player, with its seat in an asymmetric game. */
const seatedName = row => row.seat == null ? row.player : `${row.player}, seat ${row.seat}`;

/** A row's opponent, with its own seat in an asymmetric game. */
const opponentOf = row => row.seat == null ? row.opponent : `${row.opponent}, from seat ${row.seat}`;

/** The large groups of a table with a row for each player, with the chosen tournament's cells:
 *  {count, [column]: [low, high]}. The family '' is everyone outside the large families. */
function largeGroups(file) {
  return (tables.get(file)?.summary?.groups ?? []).map(({family, members, axes, cells}) => ({
    family,
    members,
    cells: cells.filter(cell => cell[0] === chosen.tournament).map(([, count, ...bins]) => {
      const cell = {count};
      axes.forEach(({column, first, step}, i) => {
        cell[column] = [(first + bins[i]) * step, (first + bins[i] + 1) * step];
      });
      return cell;
    }),
  }));
}

const titles = {
  avg_payoff: 'Average payoff per round',
  opponent_avg_payoff: "Opponent's payoff per round",
  relative_payoff: 'Relative payoff',
  final_avg_payoff: 'Final-window payoff',
  win_rate: 'Win rate',
  worst_case: 'Worst-case payoff',
  aggregate: 'Aggregate score',
  nash_average: 'Nash average',
  alpha_rank: 'Alpha-rank',
  regret: 'Regret per round',
  final_regret: 'Final-window regret',
  cooperation: 'Cooperation rate',
  final_mutual_cooperation: 'Final mutual cooperation',
  profit_gain: 'Profit gain',
  final_profit_gain: 'Final-window profit gain',
  frozen_profit_gain: 'Frozen profit gain',
  frozen_payoff: 'Frozen payoff',
  frozen_regret: 'Frozen regret',
  frozen_cooperation: 'Frozen cooperation',
  stranger_profit_gain: 'Profit gain with strangers',
  stranger_payoff: 'Payoff with strangers',
  equilibrium: 'Share in equilibrium',
  stable: 'Share of stable runs',
  ends_pareto_optimal: 'Ends Pareto-optimal',
  ends_at_equilibrium: 'Ends at an equilibrium',
};

/** Those of the columns that the rows fill, as options for `controls`. */
const measuresIn = (rows, columns) =>
  columns.filter(column => hasValues(rows, column)).map(column => [column, titles[column]]);
