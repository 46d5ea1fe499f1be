// Users' text reaches the page only through text nodes and chart data, never as markup.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const add = (parent, ...description) => parent.appendChild(element(...description));

const note = (parent, text) => add(parent, 'p', {className: 'note'}, text);

/** Says so if the page holds only part of a table. */
function noteExcerpt(parent, file) {
  const {rows, total} = tables.get(file);
  if (rows.length === total) return;
  note(parent, `To stay small, this page holds ${count(rows.length)} of the ${count(total)} rows of ${file}. The file has them all.`);
}

const picked = new Map();

/** Draws `draw(cards, pick)` into the parent, and again whenever the reader picks another option.
 *  `pick(label, options)` offers values or [value, text] pairs, and returns the present value. */
function controls(parent, draw) {
  const bar = add(parent, 'div', {className: 'controls'});
  const cards = add(parent, 'div', {className: 'cards'});
  function pick(label, options) {
    const pairs = options.map(option => Array.isArray(option) ? option : [option, option]);
    const key = `${parent.closest('section').id} ${label}`;
    const index = Math.max(0, pairs.findIndex(([value]) => value === picked.get(key)));
    if (pairs.length > 1) {
      select(bar, label, pairs.map(([, text]) => text), index, next => {
        picked.set(key, pairs[next][0]);
        redraw();
        [...bar.querySelectorAll('select')].find(other => other.name === label)?.focus();
      });
    }
    return pairs[index]?.[0];
  }
  function redraw() {
    clear(bar);
    clear(cards);
    draw(cards, pick);
    bar.style.display = bar.children.length ? '' : 'none';
    layOutSoon();
  }
  redraw();
}

/** Offers the players of a table, learners first, and returns the one picked with its rows. */
function pickPlayer(pick, file) {
  const rows = groupBy(rowsOf(file), row => row.player);
  const player = pick('Player', learnersFirst([...rows.keys()]));
  return [player, rows.get(player)];
}

/** Offers a long list in parts of `size`, each named by its first item, and returns the part picked. */
function pickPart(pick, label, names, size) {
  const first = pick(label, [...names.entries()].filter(([i]) => i % size === 0));
  return names.slice(first, first + size);
}

function select(parent, label, texts, index, change) {
  const menu = element('select', {name: label, onchange: () => change(menu.selectedIndex)},
                       ...texts.map(text => element('option', {}, text)));
  menu.selectedIndex = index;
  add(parent, 'label', {}, label, menu);
}

function clear(parent) {
  for (const drawing of parent.querySelectorAll('.drawing')) drawing.view?.finalize();
  parent.replaceChildren();
}
