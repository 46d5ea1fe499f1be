// How numbers, ranks and long names are written.

const wholeNumbers = new Intl.NumberFormat('en');
const count = value => wholeNumbers.format(value);

const largestSize = values => values.reduce((size, value) => Math.max(size, Math.abs(value) || 0), 0);

/** A figure at `size`, that of the largest in its column, so that the column has one format. It has
 *  three decimals, fewer from 100 and more below 0.01, and then `extra` more. */
function figure(value, size = Math.abs(value), extra = 0) {
  if (typeof value !== 'number') return value ?? '';
  const magnitude = size > 0 ? Math.floor(Math.log10(size)) : 0;
  if (magnitude < -4) return value.toExponential(Math.max(0, 2 + extra));
  const decimals = magnitude < -2 ? 2 - magnitude : Math.min(3, 4 - magnitude);
  return value.toFixed(Math.max(0, decimals + extra)).replace(/^-(?=[0.]*$)/, '');
}

/** The 95% interval of a row's column: `low` and `high`, and the text `plusMinus`,
 *  which reads 0 only for an exact figure. */
function intervalOf(row, column, size, extra) {
  const half = row[column] == null ? undefined : row[`${column}_ci95`];
  const text = half == null ? '?' : figure(half, size ?? largestSize([row[column], half]), extra);
  const plusMinus = half === undefined ? '' : `±${half > 0 ? text.replace(/^([0.]*)0$/, (_, zeros) => `${zeros}1`) : text}`;
  return {low: row[column] - (half ?? 0), high: row[column] + (half ?? 0), plusMinus};
}

/** A name in at most that many letters. A family's member first loses the keys of its parameters, and
 *  then the end of the family's name. Any other name loses its middle. */
function shortName(name, letters) {
  if (name.length <= letters) return name;
  const bare = familyOf(name) ? name.replace(/([[,])\w+=/g, '$1') : name;
  const signs = [...bare];
  if (signs.length <= letters) return bare;
  const tail = Math.min(letters - 4, Math.max(letters >> 1, familyOf(name) ? bare.length - bare.indexOf('[') : 0));
  return `${signs.slice(0, letters - tail - 1).join('')}…${signs.slice(-tail).join('')}`;
}
vega.expressionFunction('shortName', shortName);

/** A row's figure and its interval, for a tooltip. */
const withPlusMinus = (row, column) =>
  `${figure(row[column], largestSize([row[column], row[`${column}_ci95`]]))} ${intervalOf(row, column).plusMinus}`.trim();

/** What follows a rank that the data cannot settle, as on the terminal: "(1–3)". */
function rankRange(row, rank) {
  const [best, worst] = [row[`best_${rank}`], row[`worst_${rank}`]];
  return best === worst ? '' : `(${best}–${worst})`;
}
const rankText = (row, rank) => `${row[rank]} ${rankRange(row, rank)}`.trim();
