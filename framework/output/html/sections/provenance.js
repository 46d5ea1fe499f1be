function drawGame(cards) {
  if (isPooled(chosen.tournament)) return;
  const swept = tournaments[chosen.tournament] ?? [];
  const game = manifest.games.find(({when}) =>
    Object.entries(when).every(([key, value]) => swept[sweepKeys.indexOf(key)] === value));
  if (!game) {
    note(cards, `The manifest records the payoffs of only the first ${count(manifest.games.length)} games of the sweep. The spec below has the rest.`);
    return;
  }
  const line = (tag, cells) => cells.map((text, i) => element(tag, {className: i ? '' : 'text'}, text));
  tableIn(add(cards, 'div', {className: 'card wide'}, element('strong', {}, 'The game as it was read')),
          line('th', game.titles), game.rows.map(row => element('tr', {}, ...line('td', row))));
  note(cards, game.caption);
}

section({
  id: 'provenance', title: 'Provenance', order: 1000, shown: true,
  draw(cards) {
    if (manifest.games) drawGame(cards);
    const {versions, timings, plugins} = manifest;
    const facts = {
      'Program': `tourney ${versions.tourney}, plugin ABI ${versions.abi}, compiler ${versions.compiler}`,
      'Rounds': `${count(manifest.rounds_played)} played, of which ${count(manifest.rounds_simulated)} simulated` +
        (manifest.rounds_reused ? ` and ${count(manifest.rounds_reused)} reused from earlier runs` : ''),
      'Time': `${timings.play_seconds.toFixed(2)} s of play, ${timings.analysis_seconds.toFixed(2)} s of analysis`,
      'Plugins': plugins.map(({file, hash}) => `${file.split('/').pop()} (${hash})`).join('\n'),
      ...manifest.game_files?.length && {'Games': manifest.game_files.map(({file, hash}) => `${file} (${hash})`).join('\n')},
      'Tables': manifest.tables.join(', '),
    };
    const list = Object.entries(facts).flatMap(([term, text]) => [element('dt', {}, term), element('dd', {}, text)]);
    add(cards, 'div', {className: 'card wide'}, element('dl', {}, ...list));
    add(cards, 'details', {className: 'card wide'}, element('summary', {}, 'The spec, with its defaults'),
        element('pre', {}, JSON.stringify(manifest.spec, null, 2)));
  },
});
