/** The values in one format, with the fewest digits from three to `most` that tell unequal ones apart. */
function cellTexts(values, most) {
  const size = largestSize(values);
  const close = largestSize(values.map(value => value - values[0])) < 0.05;
  const shortest = size >= 10 ? -2 : close ? 0 : -1;
  const written = digits => values.map(value => figure(value, size, shortest + digits - 3));
  const kinds = distinct(written(most)).length;
  let digits = 3;
  while (digits < most && distinct(written(digits)).length < kinds) ++digits;
  return written(digits);
}

/** A grid of the cells {x, y, value, tip}. `categories` lists the values if they are names, and
 *  `diverging` centres the colours on zero. Cells show up to `digits` digits where they have room.
 *  `squares` is for an even grid of one range of numbers on both axes, and `wide` gives any grid a row
 *  to itself. A grid whose names would be too small to read is wider than its card, and scrolls. */
function heatMap(parent, caption, cells, {xs, ys, x, y, legend, categories, unclear, diverging, squares, wide, digits = 3}) {
  if (!cells.length) return note(parent, `${caption}: this page has no figures for it.`);
  const texts = categories ? [] : cellTexts(cells.map(cell => cell.value), digits);
  const format = texts[0]?.includes('e') ? '.2e' : `.${texts[0]?.split('.')[1]?.length ?? 0}f`;
  const needed = 8 + letterWidth * Math.max(4, longestOf(texts));
  const {domain} = categories ? {domain: []} : linearScale('colour', cells.map(cell => cell.value));
  const reach = Math.max(-domain[0], domain[1]);
  const [low, high] = diverging ? [-reach, reach] : domain;
  const colour = categories ? colourScale(categories, categories.map((name, i) => name === unclear ? grey : palette[i] ?? darkGrey)) :
    {name: 'colour', zero: false, domain: [low, high], range: {scheme: diverging ? 'blueorange' : 'viridis'}};
  // The labels of numbers can be thinned out, but every name needs its own.
  const [xNumbers, yNumbers] = [xs, ys].map(isNumeric);
  const quarters = squares && {values: xs.filter((_, i) => 4 * i % (xs.length - 1) === 0)};
  const labels = (numbers, step) => quarters ||
    (numbers ? {labelOverlap: true, labelSeparation: 6} : {labelFontSize: Math.min(11, Math.floor(step) + 1)});

  function specification(room) {
    const letters = lettersFor(room);
    const roomy = ys.length > 12 ? 22 : ys.length > 5 ? 32 : 46;
    const rowHeight = yNumbers ? Math.min(roomy, 420 / ys.length) : Math.max(7, Math.min(roomy, 1000 / ys.length));
    const leastStep = squares ? 0 : digits > 3 && xs.length <= 16 ? needed : xNumbers ? 0 : 7;
    const left = 40 + labelWidth(quarters?.values ?? ys, letters);
    const legendWidth = categories ? 40 + labelWidth(categories, letters) : 80;
    // Beside the grid, a legend would be scrolled out of sight, or be taller than the grid.
    const legendBelow = isNarrow(room) || left + leastStep * xs.length + legendWidth > room || !categories && rowHeight * ys.length < 130;
    const margins = left + (legendBelow ? 0 : legendWidth);
    const step = Math.max(leastStep, (room - margins) / xs.length);
    const tall = squares ? step : rowHeight;
    const slanted = !squares && Math.min(labelWidth(xs, letters) + 4, 130) > step && !(xNumbers && xs.length > 16);
    const xLabels = slanted ? {labelAngle: step < 20 || isNarrow(room) ? -90 : -40, labelAlign: 'right', labelBaseline: 'middle', labelPadding: 7} :
      step >= 130 && {encode: shortLabels(Math.floor(step / letterWidth))};
    const marks = [mark('rect', 'cells', {
      x: on('x', 'x'), y: on('y', 'y'), width: {scale: 'x', band: 1}, height: {scale: 'y', band: 1},
      fill: on('colour', 'value'), ...tip,
    }, {aria: false})];
    if (step >= needed && tall >= 14 && !categories) {
      marks.push(mark('text', 'cells', {
        x: {...on('x', 'x'), band: 0.5}, y: {...on('y', 'y'), band: 0.5}, text: {field: 'text'},
        align: fixed('center'), baseline: fixed('middle'),
        fill: {signal: "luminance(scale('colour', datum.value)) > 0.25 ? '#111' : '#fff'"},
      }, {interactive: false}));
    }
    // Without gaps, cells overlap a little, so that no seam shows between them.
    const gapless = Math.min(step, tall) <= 12;
    if (gapless) for (const side of ['width', 'height']) marks[0].encode.update[side].offset = 0.6;
    const gaps = size => ({paddingInner: gapless ? 0 : 1.5 / size});
    return {
      width: Math.max(room, Math.floor(margins + step * xs.length)),
      height: Math.round(tall * ys.length),
      data: [{name: 'cells', values: cells.map((cell, i) => ({...cell, text: texts[i]}))}],
      scales: [bandScale('x', xs, gaps(step)), bandScale('y', ys, gaps(tall)), colour],
      axes: [nameAxis('x', x, {...labels(xNumbers, step), ...xLabels}), nameAxis('y', y, labels(yNumbers, tall))],
      legends: [{
        fill: 'colour', title: legend, ...legendBelow && {orient: 'bottom'},
        ...categories ? {symbolType: 'square'} :
          {titleOrient: 'right', values: [low, (low + high) / 2, high], format, gradientLength: Math.max(150, Math.min(240, tall * ys.length))},
      }],
      marks,
    };
  }
  const card = squares ? 'small' : wide || xs.length > (xNumbers && digits === 3 ? Infinity : 8) ? 'wide' : '';
  chart(parent, caption, specification, {renderer: cells.length > 1500 ? 'canvas' : 'svg', card});
}
