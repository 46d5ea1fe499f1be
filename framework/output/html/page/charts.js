// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const palette = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#56b4e9', '#cc79a7', '#222222', '#d8c800'];
const grey = '#c3c9d1';
const darkGrey = '#7b8491';
const muted = '#5b6674';
const font = 'Helvetica, Arial, sans-serif';
const chartStyle = {
  background: '#fff',
  text: {font, fontSize: 11, fill: '#1c2530'},
  axis: {
    labelFont: font, labelFontSize: 11, labelColor: '#39434f', labelLimit: 400, maxExtent: 400, labelPadding: 4,
    titleFont: font, titleFontSize: 12, titleFontWeight: 'normal', titlePadding: 8,
    gridColor: '#e9ecf0', domainColor: '#9aa3ae', tickColor: '#9aa3ae',
  },
  legend: {
    labelFont: font, labelFontSize: 11, labelLimit: 400, titleFont: font, titleFontSize: 12,
    titleFontWeight: 'normal', titleLimit: 220,
  },
};

const on = (scale, field) => ({scale, field});
const fixed = value => ({value});
const mark = (type, data, encoding, more) => ({type, from: {data}, encode: {update: encoding}, ...more});
const tip = {tooltip: {field: 'tip'}};

function linearScale(name, values, more) {
  let [low, high] = values.reduce(([a, b], v) => [Math.min(a, v), Math.max(b, v)], [Infinity, -Infinity]);
  if (low === high) [low, high] = [low - (Math.abs(low) || 1) / 10, high + (Math.abs(high) || 1) / 10];
  return {name, domain: [low, high], range: name === 'x' ? 'width' : 'height', zero: false, nice: true, ...more};
}
const bandScale = (name, domain, more) =>
  ({name, type: 'band', domain, range: name === 'x' ? 'width' : 'height', ...more});
const colourScale = (domain, range = palette) => ({name: 'colour', type: 'ordinal', domain, range});
const axis = (scale, title, more) =>
  ({scale, title, orient: scale === 'x' ? 'bottom' : 'left', ...more});
const valueAxis = (scale, title, more) =>
  axis(scale, title, {grid: true, tickCount: 6, labelOverlap: true, labelSeparation: 6, labelFlush: scale === 'x' && 8, ...more});
const nameAxis = (scale, title, more) => axis(scale, title, {ticks: false, domain: false, ...more});

/** A row's figure as a point of `intervalChart`. */
const intervalPoint = (name, row, column) =>
  ({name, value: row[column], ...intervalOf(row, column), tip: `${name}: ${withPlusMinus(row, column)}`});

/** A dot with a whisker for each of the first `most` points {name, value, low, high, tip}. Their
 *  `rank`, if they have one, is written on the right. */
function intervalChart(parent, caption, all, valueTitle, {colour = palette[0], most = 24} = {}) {
  const points = all.slice(0, most);
  const y = {scale: 'y', field: 'name', band: 0.5};
  const beside = {x: {signal: 'width + 10'}, baseline: fixed('middle'), fill: fixed(muted)};
  const ranks = points[0]?.rank ? [
    {type: 'text', encode: {update: {...beside, y: fixed(-6), text: fixed('Rank'), fontWeight: fixed('bold')}}},
    mark('text', 'points', {...beside, y, text: {field: 'rank'}}),
  ] : [];
  chart(parent, caption + topWords(all, most), {
    height: Math.max(90, 22 * points.length),
    data: [{name: 'points', values: points}],
    scales: [linearScale('x', points.flatMap(point => [point.low, point.high]), {padding: 12, nice: false}),
             bandScale('y', points.map(point => point.name))],
    axes: [valueAxis('x', valueTitle), nameAxis('y', 'Player', {grid: true})],
    marks: [
      mark('rule', 'points', {x: on('x', 'low'), x2: on('x', 'high'), y, stroke: fixed(colour), strokeWidth: fixed(2)}),
      mark('symbol', 'points', {x: on('x', 'value'), y, fill: fixed(colour), size: fixed(70), ...tip}),
      ...ranks,
    ],
  });
}

const mostLines = 2 * palette.length;

/** A line for each series of the points {series, x, value}, with a band where they have `low` and
 *  `high`. An x that is text is a category. `domain` is the least that the y axis covers, and with
 *  `share: true` the axis is from 0 to 1 and the bands end there. */
function lineChart(parent, caption, points, {x, y, legend, series, domain = [], share, dots, ranks, logarithmic}) {
  const everySeries = series ?? distinct(points.map(point => point.series));
  series = everySeries.slice(0, mostLines);
  const values = points.filter(point => series.includes(point.series) && point.value != null).map(point =>
    ({low: point.value, high: point.value, tip: `${point.series}\n${x} ${point.x}: ${figure(point.value)}`, ...point}));
  const xs = values.map(point => point.x);
  const numeric = xs.every(value => typeof value === 'number');
  if (numeric) values.sort((a, b) => a.x - b.x);
  const place = {x: on('x', 'x'), y: on('y', 'value')};
  const colour = on('colour', 'series');
  const each = part => ({type: 'group', from: {facet: {name: 'one', data: 'points', groupby: 'series'}}, marks: [part]});
  const xAxis = logarithmic ? {values: thinned(distinct(xs), 12), format: '~g', labelOverlap: 'greedy'} : numeric && xs.every(Number.isInteger) && {tickMinStep: 1};
  const ys = [...domain, ...values.flatMap(point => [point.low, point.high])];
  // Bands are fainter where there are many, so that together they do not hide the lines.
  const opacity = Math.max(0.05, Math.min(0.18, 0.6 / series.length));
  chart(parent, caption + topWords(everySeries, mostLines), {
    height: 260,
    data: [{name: 'points', values}],
    scales: [
      numeric ? linearScale('x', xs, {nice: false, ...logarithmic && {type: 'log'}}) : bandScale('x', distinct(xs), {type: 'point', padding: 0.4}),
      share ? linearScale('y', [0, 1], {clamp: true}) : linearScale('y', ys, ranks && {reverse: true, nice: false, padding: 10}),
      colourScale(series),
      {name: 'dash', type: 'ordinal', domain: series, range: series.map((_, i) => i < palette.length ? [1, 0] : [5, 3])},
    ],
    axes: [valueAxis('x', logarithmic ? `${x} (log scale)` : x, xAxis), valueAxis('y', y, ranks && {tickMinStep: 1, format: 'd'})],
    legends: !legend && series.length === 1 ? [] : [{stroke: 'colour', strokeDash: 'dash', title: legend, symbolType: 'stroke', symbolStrokeWidth: 2.5, symbolSize: 260}],
    marks: [
      each(mark('area', 'one', {x: place.x, y: on('y', 'low'), y2: on('y', 'high'), fill: colour, fillOpacity: fixed(opacity)})),
      each(mark('line', 'one', {...place, stroke: colour, strokeDash: on('dash', 'series'), strokeWidth: fixed(1.8), strokeJoin: fixed('round')})),
      mark('symbol', 'points', {...place, fill: colour, size: fixed(36), fillOpacity: fixed(dots ? 1 : 0), ...tip}, {aria: false}),
    ],
  });
}

const mostBars = 25;

/** A bar for each of a player's leading opponents, with a segment for each of its rows. `key` is the
 *  column that names a segment, and `column` has its share. `colour` maps names to colours,
 *  and the other names share one. `remarkOf(opponent)` is written beside a bar. */
function shareBars(parent, caption, own, {key, column, colour, x, legend, remarkOf}) {
  const everyone = byRank(own.map(opponentOf));
  const opponents = everyone.slice(0, mostBars);
  const rows = own.filter(row => opponents.includes(opponentOf(row)) && row[column] > 0);
  const error = row => row[`${column}_se`] ? `, standard error ${(100 * row[`${column}_se`]).toPrecision(2)}%` : '';
  const segments = [...groupBy(rows, opponentOf)].flatMap(([opponent, shares]) => {
    let end = 0;
    return shares.map((row, i) => ({
      opponent, kind: colour.has(row[key]) ? row[key] : 'other', start: end, end: end += row[column],
      remark: i === 0 && remarkOf?.(opponent) || '',
      tip: `${row[key]} against ${opponent}: ${(100 * row[column]).toFixed(1)}%${error(row)}`,
    }));
  });
  if (segments.some(({kind}) => !colour.has(kind))) colour.set('other', [...colour.values()].includes(grey) ? darkGrey : grey);
  const y = on('y', 'opponent');
  chart(parent, caption + (everyone.length > mostBars ? `, against the leading ${mostBars} opponents` : ''), {
    height: 24 * opponents.length,
    data: [{name: 'segments', values: segments}],
    scales: [linearScale('x', [0, 1]), bandScale('y', opponents, {padding: 0.2}), colourScale([...colour.keys()], [...colour.values()])],
    axes: [valueAxis('x', x, {format: '%'}), nameAxis('y', 'Opponent')],
    legends: [{fill: 'colour', title: legend, orient: 'top', direction: 'horizontal', symbolType: 'square'}],
    marks: [
      mark('rect', 'segments', {x: on('x', 'start'), x2: on('x', 'end'), y, height: {scale: 'y', band: 1}, fill: on('colour', 'kind'), ...tip}),
      mark('text', 'segments', {x: {signal: 'width + 8'}, y: {...y, band: 0.5}, baseline: fixed('middle'), text: {field: 'remark'}, fill: fixed(muted)}),
    ],
  });
}

/** How many of a large group have each value of a column. See `largeGroups`. */
function histogram(parent, caption, group, column, title, colour = palette[0]) {
  const bars = [...groupBy(group.cells, cell => cell[column][0]).values()].map(cells => {
    const [low, high] = cells[0][column];
    const members = cells.reduce((sum, cell) => sum + cell.count, 0);
    return {low, high, members, tip: `${figure(low)} to ${figure(high)}: ${count(members)}`};
  });
  chart(parent, caption, {
    height: 220,
    data: [{name: 'bars', values: bars}],
    scales: [linearScale('x', bars.flatMap(bar => [bar.low, bar.high])),
             linearScale('y', [0, ...bars.map(bar => bar.members)])],
    axes: [valueAxis('x', title, {grid: false}), valueAxis('y', 'Players', {tickMinStep: 1})],
    marks: [mark('rect', 'bars', {
      x: on('x', 'low'), x2: {...on('x', 'high'), offset: -0.6}, y: on('y', 'members'), y2: {scale: 'y', value: 0},
      fill: fixed(colour), ...tip,
    })],
  });
}
