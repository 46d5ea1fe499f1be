// The style sheet gives each card its width, and the card's chart is drawn to fill it.

/** Every layout of the charts, so that a script can wait for them. */
const drawings = [];

function showTooltip(handler, event, item, text) {
  const tooltip = document.getElementById('tooltip');
  tooltip.hidden = text == null;
  if (tooltip.hidden) return;
  tooltip.textContent = text;
  tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
  tooltip.style.top = `${event.clientY + 14}px`;
}

/** Wraps a box that may be too small for its content. Where there is more, the box gets a shadow on
 *  that side, and a line below says so. `extent` tells how much there is, such as "141 rows". */
function scroller(box, extent) {
  const hint = element('p', {className: 'hint'});
  const frame = element('div', {className: 'frame'}, box);
  function showMore() {
    const [right, below] = [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
    frame.classList.toggle('more-right', right - box.scrollLeft > 1);
    frame.classList.toggle('more-below', below - box.scrollTop > 1);
    const ways = [below > 1 && 'down ↓', right > 1 && 'sideways →'].filter(Boolean).join(' and ');
    hint.textContent = ways && `${below > 1 && extent ? `${extent}. ` : ''}Scroll ${ways} for more`;
    box.tabIndex = ways ? 0 : -1;
  }
  box.onscroll = showMore;
  return Object.assign(element('div', {className: 'scroller'}, frame, hint), {showMore});
}

/** Content that scrolls once it is as tall as a long table. */
const tallScroller = (content, extent) => scroller(element('div', {className: 'rows'}, content), extent);

/** The most letters of a name that a chart of this width has room for. */
const lettersFor = room => Math.max(16, Math.min(48, Math.floor(room / 18)));

/** Labels that are shortened if they are too long, and then have the whole name as their tooltip. */
const shortLabels = letters => ({labels: {interactive: true, update: {
  text: {signal: `shortName(datum.label, ${letters})`},
  tooltip: {signal: `length(datum.label) > ${letters} ? datum.label : null`},
}}});

const letterWidth = 6.2;
const longestOf = texts => largestSize(texts.map(text => String(text).length));
const labelWidth = (names, letters) => letterWidth * longestOf(names.map(name => shortName(String(name), letters)));
const isNarrow = room => room < 520;

/** The text as lines that fit the width, broken between words. */
const wrapped = (text, width) => text.match(new RegExp(`\\S.{0,${Math.floor(width / 6.6)}}(?= |$)|\\S+`, 'g'));

function fittedLegend(legend, {type, domain}, room) {
  const narrow = isNarrow(room);
  if (type !== 'ordinal') {
    const below = narrow || legend.orient === 'bottom';
    return below ? {...legend, orient: 'bottom', direction: 'horizontal', titleOrient: 'top', gradientLength: 160} : legend;
  }
  const letters = narrow ? 32 : lettersFor(room);
  const labelled = {...legend, encode: shortLabels(letters)};
  if (!narrow && !legend.orient) return labelled;
  const widest = 32 + labelWidth(domain, letters);
  return {orient: 'bottom', ...labelled, direction: 'horizontal', columns: Math.max(1, Math.floor((room - 60) / widest))};
}

/** A chart with axes takes the width of its card, unless it asks for more. Its legends and the title
 *  of its x axis may be wider than the plot. They then end at its right edge, and so reach under the
 *  labels on the left, where there is room. A diagram has no axes, and keeps its shape. */
function fitted(specification, room) {
  if (!specification.axes) return specification;
  const {axes, scales, legends = [], width = room} = specification;
  const letters = lettersFor(room);
  const up = scales.find(({name}) => name === 'y');
  const plot = width - 110 - (up.type === 'band' ? labelWidth(up.domain, letters) : 0);
  function fittedAxis(one) {
    const long = one.scale === 'x' && 6.6 * one.title.length > plot;
    return {
      ...one.ticks === false && {encode: shortLabels(letters)}, ...one,
      ...long && {title: wrapped(one.title, room - 110), titleAnchor: 'end'},
      ...one.scale === 'x' && width > room && {titleAnchor: 'start'},
    };
  }
  const side = {anchor: width > room ? 'start' : 'end'};
  return {
    ...specification, width, autosize: {type: 'fit-x', contains: 'padding'},
    config: {legend: {layout: {top: side, bottom: side}}},
    axes: axes.map(fittedAxis),
    legends: legends.map(legend => fittedLegend(legend, scales.find(({name}) => name === (legend.fill ?? legend.stroke)), room)),
  };
}

/** A card for a Vega specification, or for a function from the card's width to one, with a button
 *  that saves it as SVG. `card` is 'wide' for a row to itself, or 'small' for a third of one. */
function chart(parent, caption, specification, {renderer = 'svg', card = ''} = {}) {
  const drawing = element('div', {className: 'drawing'});
  async function save() {
    const svg = new Blob([await drawing.view.toSVG()], {type: 'image/svg+xml'});
    element('a', {href: URL.createObjectURL(svg), download: `${caption}.svg`}).click();
  }
  add(parent, 'figure', {className: `card ${card}`},
      element('figcaption', {}, element('span', {}, caption), element('button', {onclick: save}, 'Save SVG')),
      scroller(drawing));
  drawing.draw = async room => {
    const whole = fitted(specification instanceof Function ? specification(room) : specification, room);
    // Vega indexes plain objects by text, so a name such as "constructor" gets a space after it.
    const spaced = (_, value) => typeof value === 'string' && value in {} ? `${value} ` : value;
    const safe = JSON.parse(JSON.stringify({padding: 6, description: caption, ...whole}, spaced));
    drawing.view?.finalize();
    drawing.view = new vega.View(vega.parse(safe, chartStyle), {renderer, container: drawing, tooltip: showTooltip});
    drawing.stretches = Boolean(whole.axes) && card !== 'small';
    await drawing.view.runAsync();
    if (whole.axes) return;
    const picture = drawing.firstElementChild;
    const natural = picture.getAttribute('width');
    picture.style.cssText = `width: clamp(${0.7 * natural}px, 100%, ${1.25 * natural}px); height: auto`;
  };
}

const showScrolling = () => document.querySelectorAll('.scroller').forEach(one => one.showMore());

/** Draws the charts whose cards are new or have changed in width. */
async function layOut() {
  // A page in a hidden frame has no width yet.
  const changed = [...document.querySelectorAll('.drawing')].map(drawing => [drawing, drawing.clientWidth || 600])
    .filter(([drawing, room]) => drawing.room !== room);
  await Promise.all(changed.map(([drawing, room]) => drawing.draw(drawing.room = room)));
  showScrolling();
  // A chart beside a taller one grows to match.
  const spare = changed.map(([drawing]) => [drawing, drawing.closest('.scroller').clientHeight - drawing.offsetHeight]);
  await Promise.all(spare.filter(([drawing, height]) => drawing.stretches && height > 24 && drawing.scrollWidth <= drawing.room)
    .map(([{view}, height]) => view.height(view.height() + height).runAsync()));
  showScrolling();
}

/** Lays the page out once the present script has added all its cards. */
const layOutSoon = () => drawings.push(Promise.resolve(drawings.at(-1)).finally(layOut));
addEventListener('resize', layOutSoon);
