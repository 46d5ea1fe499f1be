section({
  id: 'provenance', title: 'Provenance', order: 1000, shown: true,
  draw(cards) {
    const {versions, timings, plugins} = manifest;
    const facts = {
      'Program': `tourney ${versions.tourney}, plugin ABI ${versions.abi}, compiler ${versions.compiler}`,
      'Rounds': `${count(manifest.rounds_played)} played, of which ${count(manifest.rounds_simulated)} simulated`,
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
