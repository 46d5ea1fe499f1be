section({
  id: 'families', title: 'Large families', order: 18,
  shown: largeGroups('leaderboard.csv').length > 0,
  draw(cards, pick) {
    const groups = largeGroups('leaderboard.csv');
    const nameOf = group => group.family || (groups.length > 1 ? 'the others' : 'the field');
    const group = groups[pick('Family', groups.map((one, i) => [i, nameOf(one)]))];
    if (group.cells.length) {
      const caption = `The ${count(group.members)} members of ${nameOf(group)}`;
      histogram(cards, `${caption}, by average payoff`, group, 'avg_payoff', titles.avg_payoff);
      histogram(cards, `${caption}, by relative payoff`, group, 'relative_payoff', titles.relative_payoff, palette[3]);
    } else {
      note(cards, 'This page holds no histogram for this tournament.');
    }
    const families = groups.map(one => one.family);
    const members = standingsBy('rank').filter(({player}) =>
      (families.includes(familyOf(player)) ? familyOf(player) : '') === group.family);
    sortableTable(cards, members.slice(0, 10), [
      rankColumn('rank', 'Rank'),
      {...playerColumn, title: 'Top members'},
      ...['avg_payoff', 'relative_payoff', 'final_avg_payoff'].map(key => ({key, title: titles[key]})),
    ]);
  },
});
