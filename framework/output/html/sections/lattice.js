/** Draws a picture's rows, whose letters name colours, with one pixel for each place. */
function paintLattice(canvas, rows, colours) {
  canvas.width = canvas.height = rows.length;
  const context = canvas.getContext('2d');
  const image = context.createImageData(rows.length, rows.length);
  [...rows.map(row => row.places).join('')].forEach((symbol, place) => image.data.set(colours.get(symbol), 4 * place));
  context.putImageData(image, 0, 0);
}

section({
  id: 'lattice', title: 'The lattice', order: 81, table: 'lattice.csv',
  draw(cards) {
    // The page may hold only part of the last picture.
    const pictures = [...groupBy(rowsOf('lattice.csv'), row => row.time).values()]
      .filter(rows => rows.length === rows[0].places.length);
    if (!pictures.length) return note(cards, 'This page has no room for the pictures of this tournament.');
    // Where there are more kinds than colours, the commonest of the last picture get them.
    const kinds = rowsOf('lattice-legend.csv');
    const places = groupBy([...pictures.at(-1).map(row => row.places).join('')], symbol => symbol);
    const placesOf = ({symbol}) => places.get(symbol)?.length ?? 0;
    if (kinds.length > palette.length) kinds.sort((a, b) => placesOf(b) - placesOf(a));
    const legend = kinds.map((row, i) => ({...row, colour: palette[i] ?? grey}));
    const channels = colour => [...[1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16)), 255];
    const colours = new Map(legend.map(({symbol, colour}) => [symbol, channels(colour)]));

    const canvas = element('canvas', {className: 'lattice'});
    const caption = element('span');
    const last = pictures.length - 1;
    const slider = element('input', {type: 'range', min: 0, max: last, value: last, ariaLabel: 'Time', oninput: show});
    function show() {
      const rows = pictures[slider.valueAsNumber];
      caption.textContent = `${manifest.command === 'evolve' ? 'Generation' : 'Meeting'} ${count(rows[0].time)} of the first ${manifest.command === 'evolve' ? 'run' : 'society'}`;
      paintLattice(canvas, rows, colours);
    }
    let timer = null;
    function playOrPause() {
      if (!timer && slider.valueAsNumber === last) slider.value = 0;
      timer = timer ? clearInterval(timer) : setInterval(advance, Math.min(500, 8000 / pictures.length));
      button.textContent = timer ? 'Pause' : 'Play';
      show();
    }
    function advance() {
      slider.stepUp();
      slider.valueAsNumber === last ? playOrPause() : show();
    }
    const button = element('button', {onclick: playOrPause}, 'Play');
    const keys = legend.slice(0, palette.length + 1).map(({meaning, colour}, i) =>
      element('span', {}, element('i', {style: `background: ${colour}`}), i < palette.length || i === legend.length - 1 ? meaning : `${count(legend.length - i)} others`));
    add(cards, 'figure', {className: 'card playback'}, element('figcaption', {}, caption), canvas,
        element('div', {}, button, slider), element('div', {}, ...keys));
    show();
  },
});
