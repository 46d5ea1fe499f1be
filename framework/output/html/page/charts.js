// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const palette = ['#0072b2', '#e69f00', '#009e73', '#d55e00', '#56b4e9', '#cc79a7', '#222222', '#d8c800'];
const grey = '#c3c9d1';
const darkGrey = '#7b8491';
const font = 'Helvetica, Arial, sans-serif';
const chartStyle = {
  background: '#fff',
  text: {font, fontSize: 11, fill: '#1c2530'},
  axis: {
    labelFont: font, labelFontSize: 11, labelColor: '#39434f', labelLimit: 230, maxExtent: 250, labelPadding: 4,
    titleFont: font, titleFontSize: 12, titleFontWeight: 'normal', titlePadding: 8,
    gridColor: '#e9ecf0', domainColor: '#9aa3ae', tickColor: '#9aa3ae',
  },
  legend: {
    labelFont: font, labelFontSize: 11, labelLimit: 200, titleFont: font, titleFontSize: 12,
    titleFontWeight: 'normal', titleLimit: 220,
  },
};

/** Every chart's drawing, so that a script can wait for them. */
const drawings = [];

function showTooltip(handler, event, item, text) {
  const tooltip = document.getElementById('tooltip');
  tooltip.hidden = text == null;
  if (tooltip.hidden) return;
  tooltip.textContent = text;
  tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
  tooltip.style.top = `${event.clientY + 14}px`;
}

/** Draws a Vega specification in a card, with a button that saves it as SVG. */
function chart(parent, caption, specification, renderer = 'svg') {
  const drawing = element('div', {className: 'drawing'});
  async function save() {
    const svg = new Blob([await drawing.view.toSVG()], {type: 'image/svg+xml'});
    element('a', {href: URL.createObjectURL(svg), download: `${caption}.svg`}).click();
  }
  add(parent, 'figure', {className: 'card'},
      element('figcaption', {}, element('span', {}, caption), element('button', {onclick: save}, 'Save SVG')),
      drawing);
  // Vega indexes plain objects by text, so a name such as "constructor" gets a space after it.
  const spaced = (_, value) => typeof value === 'string' && value in {} ? `${value} ` : value;
  const safe = JSON.parse(JSON.stringify({padding: 6, description: caption, ...specification}, spaced));
  const runtime = vega.parse(safe, chartStyle);
  drawing.view = new vega.View(runtime, {renderer, container: drawing, tooltip: showTooltip});
  drawings.push(drawing.view.runAsync());
}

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
  axis(scale, title, {grid: true, tickCount: 6, labelOverlap: true, labelSeparation: 6, ...more});
const nameAxis = (scale, title, more) => axis(scale, title, {ticks: false, domain: false, ...more});

/** A dot with a whisker for each of the points {name, value, low, high, tip}. */
function intervalChart(parent, caption, points, valueTitle, colour = palette[0]) {
  const y = {scale: 'y', field: 'name', band: 0.5};
  chart(parent, caption, {
    width: Math.max(280, 500 - 6 * Math.max(...points.map(point => String(point.name).length))),
    height: Math.max(90, 22 * points.length),
    data: [{name: 'points', values: points}],
    scales: [linearScale('x', points.flatMap(point => [point.low, point.high]), {padding: 8}),
             bandScale('y', points.map(point => point.name))],
    axes: [valueAxis('x', valueTitle), nameAxis('y', 'Player', {grid: true})],
    marks: [
      mark('rule', 'points', {x: on('x', 'low'), x2: on('x', 'high'), y, stroke: fixed(colour), strokeWidth: fixed(2)}),
      mark('symbol', 'points', {x: on('x', 'value'), y, fill: fixed(colour), size: fixed(70), ...tip}),
    ],
  });
}

const mostLines = 2 * palette.length;

/** A line for each series of the points {series, x, value}, with a band where they have `low` and
 *  `high`. An x that is text is a category. `domain` is the least that the y axis covers. */
function lineChart(parent, caption, points, {x, y, legend, series, domain = [], dots, ranks}) {
  series = (series ?? distinct(points.map(point => point.series))).slice(0, mostLines);
  const values = points.filter(point => series.includes(point.series) && point.value != null).map(point =>
    ({low: point.value, high: point.value, tip: `${point.series}\n${x} ${point.x}: ${figure(point.value)}`, ...point}));
  const xs = values.map(point => point.x);
  const numeric = xs.every(value => typeof value === 'number');
  if (numeric) values.sort((a, b) => a.x - b.x);
  const place = {x: on('x', 'x'), y: on('y', 'value')};
  const colour = on('colour', 'series');
  const each = part => ({type: 'group', from: {facet: {name: 'one', data: 'points', groupby: 'series'}}, marks: [part]});
  const ys = [...domain, ...values.flatMap(point => [point.low, point.high])];
  chart(parent, caption, {
    width: 350,
    height: 250,
    data: [{name: 'points', values}],
    scales: [
      numeric ? linearScale('x', xs, {nice: false}) : bandScale('x', distinct(xs), {type: 'point', padding: 0.4}),
      linearScale('y', ys, ranks && {reverse: true, nice: false, padding: 10}),
      colourScale(series),
      {name: 'dash', type: 'ordinal', domain: series, range: series.map((_, i) => i < palette.length ? [1, 0] : [5, 3])},
    ],
    axes: [valueAxis('x', x), valueAxis('y', y, ranks && {tickMinStep: 1, format: 'd'})],
    legends: [{stroke: 'colour', strokeDash: 'dash', title: legend, symbolType: 'stroke', symbolStrokeWidth: 2.5, symbolSize: 260}],
    marks: [
      each(mark('area', 'one', {x: place.x, y: on('y', 'low'), y2: on('y', 'high'), fill: colour, fillOpacity: fixed(0.18)})),
      each(mark('line', 'one', {...place, stroke: colour, strokeDash: on('dash', 'series'), strokeWidth: fixed(1.8)})),
      mark('symbol', 'points', {...place, fill: colour, size: fixed(36), fillOpacity: fixed(dots ? 1 : 0), ...tip}, {aria: false}),
    ],
  });
}

/** The values as text, with the fewest digits from three to `most` that tell unequal ones apart. */
function cellTexts(values, most) {
  const size = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  const written = digits => values.map(value => Math.abs(value) < 10 && size > 0.05 ? value.toFixed(digits - 1) : value.toPrecision(digits));
  const kinds = distinct(written(most)).length;
  let digits = 3;
  while (digits < most && distinct(written(digits)).length < kinds) ++digits;
  return written(digits);
}

/** A grid of the cells {x, y, value, tip}. `categories` lists the values if they are names, and
 *  `diverging` centres the colours on zero. Cells show up to `digits` digits, and widen to hold them.
 *  `squares` is for an even grid of one range of numbers on both axes. */
function heatMap(parent, caption, cells, {xs, ys, x, y, legend, categories, unclear, diverging, squares, side = 900, digits = 3}) {
  const square = Math.max(squares ? 1 : 4, Math.min(58, Math.floor(side / Math.max(xs.length, ys.length))));
  const texts = categories ? [] : cellTexts(cells.map(cell => cell.value), digits);
  const needed = 8 + 6.5 * texts.reduce((longest, text) => Math.max(longest, text.length), 4);
  const step = digits > 3 && square >= 16 && needed * xs.length <= 1000 ? Math.max(square, needed) : square;
  const tall = squares ? square : Math.min(square, ys.length > 12 ? 22 : ys.length > 5 ? 32 : 46);
  const {domain} = categories ? {} : linearScale('colour', cells.map(cell => cell.value));
  const reach = domain && Math.max(-domain[0], domain[1]);
  const colour = categories ? colourScale(categories, categories.map((name, i) => name === unclear ? grey : palette[i] ?? darkGrey)) :
    {name: 'colour', zero: false, domain: diverging ? [-reach, reach] : domain, range: {scheme: diverging ? 'blueorange' : 'viridis'}};
  // Numbers can be thinned out, but every name needs its label.
  const thinned = tall < 6 || [...xs, ...ys].every(name => Number.isFinite(Number(name)));
  const quarters = squares && {values: xs.filter((_, i) => 4 * i % (xs.length - 1) === 0)};
  const labels = quarters || (thinned ? {labelOverlap: true, labelSeparation: 3} : {labelFontSize: Math.min(11, tall + 1)});
  const slanted = !squares && xs.some(name => name.length * 6.5 > step);
  const marks = [mark('rect', 'cells', {
    x: on('x', 'x'), y: on('y', 'y'), width: {scale: 'x', band: 1}, height: {scale: 'y', band: 1},
    fill: on('colour', 'value'), ...tip,
  }, {aria: false})];
  if (step >= 34 && !categories) {
    cells.forEach((cell, i) => { cell.text = texts[i]; });
    marks.push(mark('text', 'cells', {
      x: {...on('x', 'x'), band: 0.5}, y: {...on('y', 'y'), band: 0.5}, text: {field: 'text'},
      align: fixed('center'), baseline: fixed('middle'), limit: fixed(step),
      fill: {signal: "luminance(scale('colour', datum.value)) > 0.25 ? '#111' : '#fff'"},
    }, {interactive: false}));
  }
  const gaps = {paddingInner: step > 12 ? 0.04 : 0};
  chart(parent, caption, {
    width: step * xs.length,
    height: tall * ys.length,
    data: [{name: 'cells', values: cells}],
    scales: [bandScale('x', xs, gaps), bandScale('y', ys, gaps), colour],
    axes: [nameAxis('x', x, {...labels, ...(slanted && {labelAngle: step < 20 ? -90 : -40, labelAlign: 'right', labelBaseline: 'middle', labelPadding: 7})}),
           nameAxis('y', y, labels)],
    legends: [categories ? {fill: 'colour', title: legend, symbolType: 'square'} :
      {fill: 'colour', title: legend, titleOrient: 'right', gradientLength: Math.max(180, Math.min(240, tall * ys.length))}],
    marks,
  }, cells.length > 1500 ? 'canvas' : 'svg');
}

const mostBars = 25;

/** A bar for each opponent, of the segments {opponent, kind, start, end, tip}. `colour` maps each
 *  kind to its colour, and a segment's `remark` is written beside its bar. */
function shareBars(parent, caption, segments, {opponents, colour, x, legend}) {
  const y = on('y', 'opponent');
  chart(parent, caption, {
    width: 620,
    height: 24 * opponents.length,
    data: [{name: 'segments', values: segments}],
    scales: [linearScale('x', [0, 1]), bandScale('y', opponents, {padding: 0.2}), colourScale([...colour.keys()], [...colour.values()])],
    axes: [valueAxis('x', x, {format: '%'}), nameAxis('y', 'Opponent')],
    legends: [{fill: 'colour', title: legend, orient: 'top', direction: 'horizontal', symbolType: 'square'}],
    marks: [
      mark('rect', 'segments', {x: on('x', 'start'), x2: on('x', 'end'), y, height: {scale: 'y', band: 1}, fill: on('colour', 'kind'), ...tip}),
      mark('text', 'segments', {x: {signal: 'width + 8'}, y: {...y, band: 0.5}, baseline: fixed('middle'), text: {field: 'remark'}, fill: fixed('#5b6674')}),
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
    width: 460,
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
