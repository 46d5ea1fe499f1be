section({
  id: 'alike', title: 'Entries that play alike', order: 65, table: 'alike.csv',
  draw(cards) {
    const groups = [...groupBy(rowsOf('alike.csv'), row => row.group).values()];
    const lines = groups.map(rows => element('li', {}, rows.map(row => row.player).join(', ')));
    add(cards, 'div', {className: 'card wide'}, element('ul', {}, ...lines));
    note(cards, 'The entries of a group made the same moves against a set of test opponents, and had the same ' +
         'payoffs in every match without chance. Two people can write the same simple strategy.');
  },
});
