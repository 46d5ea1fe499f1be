// A swept key is its index in `sweepKeys`.

const valuesOf = key => distinct(tournaments.map(combination => combination[key]));
const valueOf = (row, key) => tournaments[row.tournament][key];
const gameOf = row => valueOf(row, suiteKey);
const variedKeys = sweepKeys.map((_, key) => key).filter(key => key !== suiteKey && valuesOf(key).length > 1);
const isNumeric = values => values.every(value => String(value).trim() !== '' && Number.isFinite(Number(value)));

/** The rows in which every key but these has the value that the reader picked at the top. */
function slice(rows, ...keys) {
  const here = tournaments[chosen.tournament] ?? [];
  const inside = tournaments.map(other => other.every((value, key) => keys.includes(key) || value === here[key]));
  return rows.filter(row => inside[row.tournament]);
}

/** What a caption adds about the keys that such a slice holds fixed. */
const heldValues = (...keys) => variedKeys.filter(key => !keys.includes(key))
  .map(key => `, ${sweepKeys[key]} = ${tournaments[chosen.tournament]?.[key]}`).join('');

/** Offers the keys for a chart's axes. `up` is undefined unless two keys vary. */
function pickAxes(pick) {
  const options = keys => keys.map(key => [key, sweepKeys[key]]);
  const across = pick('Across', options([...variedKeys].sort((a, b) => valuesOf(b).length - valuesOf(a).length)));
  return [across, pick('Up', options(variedKeys.filter(key => key !== across)))];
}

/** A heat map over two keys, of the cells {row, value, text}. */
function sweepMap(parent, caption, cells, [across, up], more) {
  heatMap(parent, caption + heldValues(across, up), cells.map(({row, value, text}) => ({
    x: valueOf(row, across), y: valueOf(row, up), value,
    tip: `${sweepKeys[across]} = ${valueOf(row, across)}, ${sweepKeys[up]} = ${valueOf(row, up)}\n${text}`,
  })), {xs: valuesOf(across), ys: valuesOf(up).reverse(), x: sweepKeys[across], y: sweepKeys[up], ...more});
}
