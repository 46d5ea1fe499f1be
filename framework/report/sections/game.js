section({
  id: 'game', title: 'The game', order: 990, shown: manifest.games?.length > 0,
  draw(cards) {
    const swept = tournaments[chosen.tournament] ?? [];
    const game = manifest.games.find(({when}) =>
      Object.entries(when).every(([key, value]) => swept[sweepKeys.indexOf(key)] === value));
    if (!game) {
      note(cards, `This page holds only the first ${count(manifest.games.length)} games of the sweep.`);
      return;
    }
    const line = (tag, cells) =>
      element('tr', {}, ...cells.map((text, i) => element(tag, {className: i ? '' : 'text'}, text)));
    const table = element('table', {}, element('thead', {}, line('th', game.titles)),
                          element('tbody', {}, ...game.rows.map(row => line('td', row))));
    add(cards, 'div', {className: 'card'}, element('div', {className: 'rows'}, table));
    note(cards, game.caption);
  },
});
