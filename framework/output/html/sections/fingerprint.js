const mostPictures = 12;

section({
  id: 'fingerprint', title: 'Fingerprints', order: 15, table: 'fingerprint.csv',
  draw(cards, pick) {
    const players = groupBy(rowsOf('fingerprint.csv'), row => row.player);
    for (const player of pickPart(pick, 'Players from', [...players.keys()], mostPictures)) {
      const rows = players.get(player);
      const label = value => String(Number(value.toFixed(4)));
      const steps = distinct(rows.map(row => row.y)).sort((a, b) => a - b).map(label);
      const cells = rows.map(row => ({
        x: label(row.x), y: label(row.y), value: row.avg_payoff,
        tip: `x ${label(row.x)}, y ${label(row.y)}: ${figure(row.avg_payoff)}`,
      }));
      heatMap(cards, player, cells, {
        xs: steps, ys: [...steps].reverse(), squares: true, legend: titles.avg_payoff,
        x: 'Chance that the probe answers D with C', y: 'Chance that it answers C with D',
      });
    }
    note(cards, 'A probe is Tit For Tat that sometimes plays the other move, and each point is the payoff against one probe. From the bottom left, clockwise, the corners are Tit For Tat, ' +
      'always D, the reverse of Tit For Tat, and always C.');
  },
});
