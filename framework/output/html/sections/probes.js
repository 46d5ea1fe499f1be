// Probes whose names differ only after a bracket, such as Pr(C|C) and Pr(D|C), share a chart.
const kindOf = row => row.probe.split(/[[(]/)[0] || 'value';

section({
  id: 'probes', title: 'Probes', order: 45, table: 'probes.csv',
  draw(cards, pick) {
    const [player, own] = pickPlayer(pick, 'probes.csv');
    const opponent = pick('Opponent', byRank(own.map(opponentOf)));
    for (const [kind, rows] of groupBy(own.filter(row => opponentOf(row) === opponent), kindOf)) {
      const series = pickPart(pick, `Probes of ${kind} from`, distinct(rows.map(row => row.probe)), palette.length);
      lineChart(cards, `${player} against ${opponent}: ${kind}`,
                rows.map(row => ({series: row.probe, x: timeOf(row), value: row.value})),
                {x: timeTitle(rows), y: `${kind}, mean over repetitions`, legend: 'Probe', series});
    }
  },
});
