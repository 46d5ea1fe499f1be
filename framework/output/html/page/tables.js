const ratherLong = 28;

/** A card's table. Its first column of names stays in view while the others scroll sideways. */
function tableIn(card, heads, lines) {
  const body = element('tbody', {}, ...lines);
  const table = element('table', {}, element('thead', {}, element('tr', {}, ...heads)), body);
  const names = heads.findIndex(head => head.classList.contains('text'));
  for (const row of table.rows) row.cells[names]?.classList.add('name');
  for (const cell of body.querySelectorAll('.text')) {
    cell.classList.toggle('long', cell.textContent.length > ratherLong);
    // A name that must wrap does so between its parts, and not inside a number.
    cell.replaceChildren(...cell.textContent.split(/(?=\[)|(?<=[,_])/).flatMap((part, i) => i ? [element('wbr'), part] : [part]));
  }
  card.append(tallScroller(table, `${count(lines.length)} rows`));
  return body;
}

const playerColumn = {key: 'player', title: 'Player', text: true};
const seatedPlayerColumn = {...playerColumn, cell: seatedName};
const countColumn = (key, title) => ({key, title, cell: row => row[key] == null ? '' : count(row[key])});
/** A column for each entry of {key: title} that the rows fill. */
const filledColumns = (rows, named) => Object.entries(named).filter(([key]) => hasValues(rows, key)).map(([key, title]) => ({key, title}));
const rankColumn = (key, title) => ({key, title, ascending: true, parts: row => [String(row[key]), rankRange(row, key)]});

/** The cells of a column, in one format. A figure's interval or a rank's range follows it in small
 *  type, as wide in every row, so that the figures line up. */
function columnCells(rows, {key, text, cell, parts, extra, bare}) {
  if (cell || text) return rows.map(row => element('td', {className: text ? 'text' : ''}, cell?.(row) ?? row[key] ?? ''));
  const size = largestSize(rows.flatMap(row => [row[key], row[`${key}_ci95`]]));
  const pairs = rows.map(parts ?? (row => [figure(row[key], size, extra), bare ? '' : intervalOf(row, key, size, extra).plusMinus]));
  const widest = largestSize(pairs.map(([, after]) => after.length));
  return pairs.map(([first, after]) =>
    element('td', {}, first, widest ? element('small', {style: `width: ${widest}ch`}, after) : ''));
}

/** A table that sorts by any column. A column is {key, title}, with `text: true` for names,
 *  `ascending: true` where less is better, `extra` for more decimals, `bare: true` for a figure that
 *  has no interval, and `cell(row)` for other text than the figure. */
function sortableTable(parent, rows, columns) {
  const heads = columns.map(column => element(
    'th', {className: column.text ? 'text' : ''},
    element('button', {onclick: () => sortBy(column)}, column.title)));
  const cells = columns.map(column => columnCells(rows, column));
  const lines = new Map(rows.map((row, i) => [row, element('tr', {}, ...cells.map(column => column[i]))]));
  const body = tableIn(add(parent, 'div', {className: 'card wide'}), heads, [...lines.values()]);

  function sortBy(column) {
    const head = heads[columns.indexOf(column)];
    const was = head.getAttribute('aria-sort');
    const ascending = was ? was === 'descending' : Boolean(column.text || column.ascending);
    for (const other of heads) other.removeAttribute('aria-sort');
    head.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
    const order = (a, b) => column.text ? compareNames(a, b) : a - b;
    const sorted = [...rows].sort(({[column.key]: a}, {[column.key]: b}) =>
      a == null || b == null ? (a == null) - (b == null) : order(a, b) * (ascending ? 1 : -1));
    body.replaceChildren(...sorted.map(row => lines.get(row)));
  }
}
