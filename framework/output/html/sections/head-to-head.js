section({
  id: 'head-to-head', title: 'Head to head', order: 30, table: 'pairings.csv',
  draw(cards, pick) {
    const rows = rowsOf('pairings.csv');
    pairingMap(cards, pick, rows, measuresIn(rows, [
      'avg_payoff', 'opponent_avg_payoff', 'relative_payoff', 'cooperation', 'final_avg_payoff', 'final_mutual_cooperation',
      'ends_pareto_optimal', 'ends_at_equilibrium']));
  },
});
