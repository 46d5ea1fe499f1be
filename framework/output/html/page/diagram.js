const mostDiagramStates = 16;

const towards = (from, angle, distance) => ({x: from.x + distance * Math.cos(angle), y: from.y + distance * Math.sin(angle)});
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const pathOf = (command, ...points) => command + points.map(({x, y}) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
const arrowhead = (end, angle) => `${pathOf('M', end, towards(end, angle + 2.75, 9), towards(end, angle - 2.75, 9))}Z`;

/** An arrow that bends to its left, which keeps it apart from the one that comes back. Where that
 *  would take it through the states that it skips on a crowded ring, it bends a little inwards. */
function arrowBetween(from, to, states) {
  const ahead = (to.place - from.place + states) % states;
  const bend = states > 8 && ahead > 1 && ahead < states / 2 ? -16 : 34;
  const angle = bearing(from, to);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const along = (share, aside) => towards(towards(from, angle, share * length), angle - Math.PI / 2, aside);
  const control = along(0.5, bend);
  const [start, end] = [from, to].map(state => towards(state, bearing(state, control), state.radius + 1));
  // Arrows that cross a ring meet at its centre, so a long one has its label nearer its start.
  return {line: pathOf('M', start) + pathOf('Q', control, end), head: arrowhead(end, bearing(control, end)),
          ...length > 200 ? along(0.3, bend / 2) : along(0.5, 0.62 * bend)};
}

function loopAt(state) {
  const [start, end] = [-0.45, 0.45].map(turn => towards(state, state.outward + turn, state.radius + 1));
  const [out, back] = [-0.5, 0.5].map(turn => towards(state, state.outward + turn, state.radius + 48));
  return {line: pathOf('M', start) + pathOf('C', out, back, end), head: arrowhead(end, bearing(back, end)),
          ...towards(state, state.outward, state.radius + 32)};
}

/** Draws a finite-state player from its transitions {state, plays, seen, next}. `state` and `next`
 *  are any names or numbers, and the first row's state is the start. `plays` is written in the
 *  state, and `seen` on the arrow. */
function machineDiagram(parent, caption, transitions) {
  const byState = groupBy(transitions, row => row.state);
  if (byState.size > mostDiagramStates) {
    note(parent, `${caption}: with ${count(byState.size)} states it is too large to draw.`);
    return;
  }
  // A list, such as the chances of a mixed move, has a line for each item.
  const lines = text => String(text).split(', ');
  const longest = texts => texts.reduce((most, text) => Math.max(most, Math.min(20, text.length)), 0);
  const radius = Math.max(21, 6 + 3.2 * longest(transitions.flatMap(row => lines(row.plays))));
  const widest = longest(transitions.map(row => String(row.seen)));
  const ring = byState.size > 1 ? (radius + 32 + 5 * widest) * Math.max(1.3, 1 / Math.sin(Math.PI / byState.size)) : 0;
  const states = new Map([...byState].map(([name, [{plays}]], i) => {
    const outward = Math.PI * (1 + 2 * i / byState.size);
    return [name, {...towards({x: 0, y: 0}, outward, ring), place: i, outward, radius, plays: String(plays), text: lines(plays), tip: `state ${name} plays ${plays}`}];
  }));
  const arrows = [...byState].flatMap(([name, rows]) => [...groupBy(rows, row => row.next)].map(([next, same]) => {
    const seen = distinct(same.map(row => row.seen)).join(', ');
    return {...next === name ? loopAt(states.get(name)) : arrowBetween(states.get(name), states.get(next), states.size),
            text: same.length === rows.length && rows.length > 1 ? ['any'] : seen.length > 9 ? lines(seen) : [seen],
            tip: `from state ${name} to ${next} after ${seen}`};
  }));
  const [first] = states.values();
  const [tail, end] = [26, 1].map(distance => towards(first, 3.95, first.radius + distance));
  arrows.push({line: pathOf('M', tail, end), head: arrowhead(end, bearing(tail, end)), text: ['start'], ...towards(tail, 3.95, 10)});

  const place = {x: {field: 'x'}, y: {field: 'y'}};
  const label = {...place, text: {field: 'text'}, align: fixed('center'), baseline: fixed('middle'), limit: fixed(130),
                 lineHeight: fixed(11), dy: {signal: '5.5 - 5.5 * length(datum.text)'}, ...tip};
  const moves = distinct([...states.values()].map(state => state.plays)).sort(compareNames);
  const colours = moves.map((move, i) => move === 'C' ? palette[0] : move === 'D' ? palette[3] : palette[[2, 1, 5, 4, 7][i % 5]]);
  // The chart has no size of its own, and Vega pads it to hold the marks.
  chart(parent, caption, {
    padding: 14,
    data: [{name: 'states', values: [...states.values()]}, {name: 'arrows', values: arrows}],
    scales: [colourScale(moves, colours)],
    marks: [
      mark('path', 'arrows', {path: {field: 'line'}, stroke: fixed(darkGrey), strokeWidth: fixed(1.3)}),
      mark('path', 'arrows', {path: {field: 'head'}, fill: fixed(darkGrey)}),
      mark('text', 'arrows', {...label, stroke: fixed('#fff'), strokeWidth: fixed(5), strokeJoin: fixed('round')}, {aria: false}),
      mark('text', 'arrows', label),
      mark('symbol', 'states', {...place, size: fixed(4 * radius ** 2), fill: on('colour', 'plays'), fillOpacity: fixed(0.25),
                                stroke: on('colour', 'plays'), ...tip}),
      mark('text', 'states', {...label, fontWeight: fixed('bold'), fontSize: {signal: 'length(datum.plays) > 4 ? 10 : 13'}}),
    ],
  }, {card: ring < 110 ? 'small' : ring > 220 ? 'wide' : ''});
}
