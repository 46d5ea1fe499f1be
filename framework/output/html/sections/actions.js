// The shares of rounds by action, and by the game's state. `key` is the column that names them.

/** A colour for each of the commonest, in the game's order. */
function colours(rows, key, column) {
  const leading = commonest(rows.filter(row => row[column] > 0), key, column).slice(0, palette.length);
  const names = distinct(rows.map(row => row[key]));
  return new Map(names.filter(name => names.length <= palette.length || leading.includes(name)).map((name, i) => [name, palette[i]]));
}

function shareSection({id, title, order, key, legend, heading}) {
  const table = `${id}.csv`;
  section({
    id, title, order, table,
    draw(cards, pick) {
      const [player, own] = pickPlayer(pick, table);
      const column = pick('Rounds', [['share', 'all'], ['final_share', 'the final window']]);
      shareBars(cards, `${heading(player)}${column === 'share' ? '' : ' in the final window'}`, own,
                {key, column, colour: colours(own, key, column), x: 'Share of rounds', legend});
    },
  });
}

shareSection({id: 'actions', title: 'Actions', order: 35, key: 'action', legend: 'Action',
              heading: player => `What ${player} played`});
shareSection({id: 'states', title: 'States', order: 36, key: 'state', legend: 'State',
              heading: player => `The states that ${player} played in`});
