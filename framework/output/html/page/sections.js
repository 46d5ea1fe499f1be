const sections = [];

/** Each file in sections/ calls this. A section {id, title, order, draw(cards, pick)} is shown if
 *  its `table` has rows, or if `shown` says so; `controls` explains the arguments of `draw`.
 *  curves.js is a short example. */
const section = description => sections.push(description);

function showHeader() {
  document.title = `${manifest.name} - tourney`;
  const header = document.querySelector('header');
  add(header, 'h1', {}, manifest.name);
  if (manifest.question) add(header, 'p', {}, manifest.question);
  add(header, 'p', {className: 'conditions'}, `tourney ${manifest.command}: ${manifest.conditions}`);
  let faults = document.querySelector('main');
  if (manifest.disqualified.length > 3) {
    faults = add(faults, 'details', {className: 'warning'},
                 element('summary', {}, `${count(manifest.disqualified.length)} entrants were disqualified`));
  }
  for (const {entrant, opponent, cause} of manifest.disqualified) {
    add(faults, 'p', {className: 'warning'},
        element('strong', {}, `${entrant} was disqualified`),
        opponent ? ` against ${opponent}, and none of its pairings count: ${cause}` : ` before play: ${cause}`);
  }
}

/** A menu for each swept key. Together they pick the tournament that the sections show. */
function showSweepMenus(nav, redraw) {
  const bar = add(nav, 'div', {className: 'controls'});
  const wanted = [...tournaments[0] ?? []];
  wanted.forEach((_, key) => {
    const values = valuesOf(key);
    select(bar, sweepKeys[key], values.map(value => key === suiteKey && value === '' ? 'all games' : value), 0, index => {
      wanted[key] = values[index];
      chosen.tournament = tournaments.findIndex(other => other.every((value, i) => value === wanted[i]));
      redraw();
    });
  });
}

function noteThinning() {
  const parts = saved.sweep.dropped.flatMap((dropped, key) => {
    const kept = valuesOf(key).length;
    return dropped ? [`${count(kept)} of the ${count(kept + dropped)} values of ${sweepKeys[key]}`] : [];
  });
  if (!parts.length) return;
  add(document.querySelector('main'), 'p', {className: 'warning'},
      `This sweep is too long for one page, which holds ${parts.join(' and ')}, evenly spaced. The CSV files have them all.`);
}

function showReport() {
  showHeader();
  noteThinning();
  const nav = document.querySelector('nav');
  const shown = sections.filter(part => part.shown ?? allRows(part.table).length > 0);
  const bodies = shown.sort((a, b) => a.order - b.order).map(({id, title}) => {
    add(nav, 'a', {href: `#${id}`}, title);
    return add(add(document.querySelector('main'), 'section', {id}, element('h2', {}, title)), 'div');
  });
  function redraw() {
    shown.forEach(({table, draw}, i) => {
      clear(bodies[i]);
      controls(bodies[i], (cards, pick) => {
        if (table && !rowsOf(table).length) {
          note(cards, isPooled(chosen.tournament) ? 'This section shows one game at a time. Pick a game at the top of the page.' :
            `This page has no rows of ${table} for this tournament.`);
        } else {
          draw(cards, pick);
        }
        if (table) noteExcerpt(cards, table);
      });
    });
  }
  showSweepMenus(nav, redraw);
  redraw();
}
