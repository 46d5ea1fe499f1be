const mostSparseRows = 25;

/** Where many entrants meet a few, a square would be nearly empty: keep the many as the rows. */
function oneSided(rows) {
  const rowsByPlayer = groupBy(rows, row => row.player);
  if (rowsByPlayer.size <= 12 || rows.length > rowsByPlayer.size ** 2 / 4) return rows;
  const kept = rows.filter(row => rowsByPlayer.get(row.player).length <= (rowsByPlayer.get(row.opponent)?.length ?? Infinity));
  const players = new Set(byRank(kept.map(row => row.player)).slice(0, mostSparseRows));
  return kept.filter(row => players.has(row.player));
}

section({
  id: 'head-to-head', title: 'Head to head', order: 30, table: 'pairings.csv',
  draw(cards, pick) {
    let rows = rowsOf('pairings.csv');
    const column = pick('Figure', measuresIn(rows, [
      'avg_payoff', 'opponent_avg_payoff', 'relative_payoff', 'cooperation', 'final_avg_payoff', 'final_mutual_cooperation',
      'ends_pareto_optimal', 'ends_at_equilibrium']));
    const seat = pick('Seat', distinct(rows.map(row => row.seat)).sort((a, b) => a - b));
    const all = rows.filter(row => row.seat === seat);
    rows = oneSided(all);
    const xs = byRank(rows.map(row => row.opponent)).slice(0, 220);
    const shown = new Set(xs);
    const cells = rows.filter(row => shown.has(row.opponent)).map(row => ({
      x: row.opponent, y: row.player, value: row[column],
      tip: `${row.player} against ${row.opponent}: ${figure(row[column])}`,
    }));
    heatMap(cards, `${titles[column]}, row against column${seat == null ? '' : `, from seat ${seat}`}`, cells, {
      xs, ys: byRank(cells.map(cell => cell.y)), x: 'Opponent', y: 'Player', legend: titles[column],
      diverging: column === 'relative_payoff',
    });
    if (cells.length < all.length) note(cards, 'The chart shows only the highest-ranked players and opponents.');
  },
});
