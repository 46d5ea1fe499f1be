const mostSparseRows = 25;
const mostMapColumns = 220;

/** Where many entrants meet a few, a square would be nearly empty: keep the many as the rows. */
function oneSided(rows) {
  const rowsByPlayer = groupBy(rows, row => row.player);
  if (rowsByPlayer.size <= 12 || rows.length > rowsByPlayer.size ** 2 / 4) return rows;
  const kept = rows.filter(row => rowsByPlayer.get(row.player).length <= (rowsByPlayer.get(row.opponent)?.length ?? Infinity));
  const players = new Set(byRank(kept.map(row => row.player)).slice(0, mostSparseRows));
  return kept.filter(row => players.has(row.player));
}

/** A heat map of a table of pairings, for one of the figures [column, title] and one seat. */
function pairingMap(parent, pick, pairings, figures) {
  const column = pick('Figure', figures);
  const title = new Map(figures).get(column);
  const seat = pick('Seat', distinct(pairings.map(row => row.seat)).sort((a, b) => a - b));
  const all = pairings.filter(row => row.seat === seat && row[column] != null);
  const rows = oneSided(all);
  const xs = byRank(rows.map(row => row.opponent)).slice(0, mostMapColumns);
  const shown = new Set(xs);
  const cells = rows.filter(row => shown.has(row.opponent)).map(row => ({
    x: row.opponent, y: row.player, value: row[column],
    tip: `${row.player} against ${row.opponent}: ${figure(row[column])}`,
  }));
  heatMap(parent, `${title}, row against column${seat == null ? '' : `, from seat ${seat}`}`, cells, {
    xs, ys: byRank(cells.map(cell => cell.y)), x: 'Opponent', y: 'Player', legend: title,
    diverging: column === 'relative_payoff',
  });
  if (cells.length < all.length) note(parent, `The chart shows only the ${tables.has('leaderboard.csv') ? 'highest-ranked' : 'first'} players and opponents.`);
}
