/** The game's rows, with as many decimals in each payoff as the longest has. Beyond six, it keeps only
 *  those that tell two payoffs apart. Fractions stay as written. */
function alignedPayoffs({titles: heads, rows}) {
  const isPayoff = (text, i) => i > 0 && !['Actions', 'Next'].includes(heads[i]) && /^-?[\d.]+(, -?[\d.]+)*$/.test(text);
  const payoffs = distinct(rows.flatMap(row => row.filter(isPayoff)).flatMap(text => text.split(', ')));
  const longest = longestOf(payoffs.map(text => text.split('.')[1] ?? ''));
  let decimals = Math.min(longest, 6);
  const written = text => Number(text).toFixed(decimals);
  while (decimals < longest && distinct(payoffs.map(written)).length < payoffs.length) ++decimals;
  return rows.map(row => row.map((text, i) => isPayoff(text, i) ? text.split(', ').map(written).join(', ') : text));
}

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
  tableIn(add(cards, 'div', {className: 'card wide game'}, element('strong', {}, 'The game as it was read')),
          line('th', game.titles), alignedPayoffs(game).map(row => element('tr', {}, ...line('td', row))));
  note(cards, game.caption);
}

section({
  id: 'provenance', title: 'Provenance', order: 1000, shown: true,
  draw(cards) {
    if (manifest.games) drawGame(cards);
    const {versions, timings, plugins} = manifest;
    const hashes = files => files.map(({file, hash}) => `${file} (${hash})`).join('\n');
    const facts = {
      'Program': `tourney ${versions.tourney}, plugin ABI ${versions.abi}, compiler ${versions.compiler}`,
      'Rounds': `${count(manifest.rounds_played)} played, of which ${count(manifest.rounds_simulated)} simulated` +
        (manifest.rounds_reused ? ` and ${count(manifest.rounds_reused)} reused from earlier runs` : ''),
      'Time': `${timings.play_seconds.toFixed(2)} s of play, ${timings.analysis_seconds.toFixed(2)} s of analysis`,
      'Tables': manifest.tables.join(', '),
      'Plugins': hashes(plugins.map(({file, hash}) => ({file: file.split('/').pop(), hash}))),
      ...manifest.game_files?.length && {'Games': hashes(manifest.game_files)},
    };
    const list = Object.entries(facts).flatMap(([term, text]) => [element('dt', {}, term), element('dd', {}, text)]);
    add(cards, 'div', {className: 'card wide'}, tallScroller(element('dl', {}, ...list)));
    add(cards, 'details', {className: 'card wide'}, element('summary', {}, 'The spec, with its defaults'),
        element('pre', {}, JSON.stringify(manifest.spec, null, 2)));
  },
});
