/** The option for as many of the names as have a colour of their own. */
const several = names => names.length > 1 ? [[null, names.length > palette.length ? `the first ${palette.length}` : 'all']] : [];

section({
  id: 'curves', title: 'Learning curves', order: 40, table: 'curves.csv',
  draw(cards, pick) {
    const rows = rowsOf('curves.csv');
    const players = learnersFirst(rows.map(row => row.player));
    const learners = players.filter(isLearner);
    const groups = [[learners, 'all learners'], [players, 'all players']]
      .filter(([names], i) => names.length > 1 && (i > 0 || names.length < players.length));
    const groupOptions = groups.map(([, text], i) => [i, text]);
    // Learners that all meet the same one opponent are there to be compared.
    const compared = learners.length > 1 && distinct(rows.filter(row => isLearner(row.player)).map(opponentOf)).length === 1;
    const player = pick('Player', compared ? [...groupOptions, ...players] : [...players, ...groupOptions]);
    const [group] = typeof player === 'number' ? groups[player] : [];
    const inside = new Set(group ?? [player]);
    const own = rows.filter(row => inside.has(row.player));
    const opponents = byRank(own.map(opponentOf));
    const opponent = pick('Opponent', group ? opponents : [...several(opponents), ...opponents]);
    const shown = own.filter(row => opponent === null || opponentOf(row) === opponent);
    const seriesOf = group ? row => row.player : opponentOf;
    const series = learnersFirst(shown.map(seriesOf)).slice(0, group ? Infinity : palette.length);
    for (const [column, title] of measuresIn(shown, ['avg_payoff', 'cooperation'])) {
      const points = shown.map(row => ({series: seriesOf(row), x: timeOf(row), value: row[column], ...intervalOf(row, column)}));
      lineChart(cards, `${group ? `Against ${opponent}` : player}: ${title.toLowerCase()}`, points,
                {x: timeTitle(shown), y: title, legend: group ? 'Player' : 'Opponent', series, share: column === 'cooperation'});
    }
    note(cards, `Each point is the mean of the ${timeTitle(shown).toLowerCase()}s since the point before. Bands are 95% intervals.`);
  },
});
