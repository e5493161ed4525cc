// Draws the trace that page.go puts in the page. Its labels come from a program, so they are only ever set as text.
const element = (id) => document.getElementById(id);
const data = JSON.parse(element('data').textContent);

const LANES = {
  main: '#7b8794',
  timers: '#f0b429',
  pending: '#b990ff',
  idle: '#9fb3c8',
  prepare: '#54d1db',
  poll: '#47a3f3',
  check: '#57ae5b',
  close: '#a2711d',
  sleep: '#d9e2ec',
  callback: '#f9703e',
  tick: '#e668a7',
  microtask: '#8888fc',
};
const laneNames = Object.keys(LANES);
const [GUTTER, AXIS, LANE_HEIGHT] = [80, 28, 22];

function toSpan([start, duration, turn, name, origin, category]) {
  const kind = data.categories[category];
  const label = data.labels[name];
  return { start, duration, turn, label, origin: data.labels[origin], lane: kind === 'phase' ? label : kind };
}

const spans = data.spans.map(toSpan);
const first = spans[0]?.start ?? 0;
const last = spans.reduce((end, span) => Math.max(end, span.start + span.duration), first + 1);
let view = { from: first, to: last };

function formatTime(microseconds, digits = 3) {
  const [size, unit] = microseconds >= 1e6 ? [1e6, 's'] : microseconds >= 1e3 ? [1e3, 'ms'] : [1, '\u00b5s'];
  return `${Number((microseconds / size).toPrecision(digits))} ${unit}`;
}

function prepare(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: '12px system-ui, sans-serif', textBaseline: 'middle' });
  return { pen, width, height };
}

const timeline = element('timeline');
const perPixel = () => (view.to - view.from) / (timeline.clientWidth - GUTTER);
const timeAt = (x) => view.from + (x - GUTTER) * perPixel();

function drawSpans(pen, width) {
  const scale = 1 / perPixel();
  // Thousands of spans may share a pixel.
  const paintedTo = {};
  for (const { start, duration, lane, label } of spans) {
    const left = Math.max(GUTTER + (start - view.from) * scale, GUTTER);
    const right = Math.min(GUTTER + (start + duration - view.from) * scale, width);
    if (right < GUTTER || left > width || right <= paintedTo[lane]) continue;
    const top = AXIS + laneNames.indexOf(lane) * LANE_HEIGHT;
    paintedTo[lane] = Math.max(right, left + 1);
    pen.fillStyle = LANES[lane];
    pen.fillRect(left, top + 2, paintedTo[lane] - left, LANE_HEIGHT - 4);
    pen.fillStyle = '#102a43';
    if (right - left > 50 && right - left > pen.measureText(label).width + 8)
      pen.fillText(label, left + 4, top + LANE_HEIGHT / 2);
  }
}

function drawTimeline() {
  const { pen, width, height } = prepare(timeline);
  const rough = perPixel() * 120;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * [1, 2, 5, 10].find((factor) => decade * factor >= rough);
  for (let time = Math.ceil(view.from / step) * step; time < view.to; time += step) {
    const x = GUTTER + (time - view.from) / perPixel();
    pen.fillStyle = '#e4e7eb';
    pen.fillRect(x, 0, 1, height);
    pen.fillStyle = '#52606d';
    pen.fillText(formatTime(time, 9), x + 4, AXIS / 2);
  }
  pen.fillStyle = '#1f2933';
  for (const [i, name] of laneNames.entries()) pen.fillText(name, 8, AXIS + (i + 0.5) * LANE_HEIGHT);
  drawSpans(pen, width);
}

function drawDelay() {
  const { pen, width, height } = prepare(element('delay'));
  const worst = Math.max(1, ...data.delays);
  const toX = (time) => GUTTER + (time / Math.max(last, data.delays.length * data.delayBin)) * (width - GUTTER);
  pen.fillStyle = '#f0f4f8';
  pen.fillRect(toX(view.from), 0, Math.max(1, toX(view.to) - toX(view.from)), height);
  pen.fillStyle = '#d64545';
  for (const [bin, delay] of data.delays.entries()) {
    const barHeight = (delay / worst) * (height - 12);
    pen.fillRect(toX(bin * data.delayBin), height - barHeight, Math.max(1, toX(data.delayBin) - GUTTER), barHeight);
  }
  pen.fillStyle = '#1f2933';
  pen.fillText(formatTime(worst), 8, 12);
  pen.fillText('0', 8, height - 8);
}

function show(from, length) {
  const bounded = Math.min(Math.max(length, 1), last - first);
  const start = Math.min(Math.max(from, first), last - bounded);
  view = { from: start, to: start + bounded };
  drawTimeline();
  drawDelay();
}

function describe({ label, duration, start, turn, origin }) {
  const place = origin ? `, scheduled by ${origin}` : '';
  return `${label}: ${formatTime(duration)} at ${formatTime(start, 6)} in turn ${turn}${place}`;
}

timeline.addEventListener('wheel', (event) => {
  event.preventDefault();
  const [anchor, zoom] = [timeAt(event.offsetX), 1.003 ** event.deltaY];
  show(anchor - (anchor - view.from) * zoom, (view.to - view.from) * zoom);
});
timeline.addEventListener('pointermove', (event) => {
  if (event.buttons) return show(view.from - event.movementX * perPixel(), view.to - view.from);
  const [lane, time] = [laneNames[Math.floor((event.offsetY - AXIS) / LANE_HEIGHT)], timeAt(event.offsetX)];
  const slack = perPixel() * 2;
  const found = spans.findLast(
    (s) => s.lane === lane && s.start - slack <= time && time <= s.start + s.duration + slack,
  );
  element('detail').textContent = found ? describe(found) : '';
});
timeline.addEventListener('dblclick', () => show(first, last - first));
addEventListener('resize', () => show(view.from, view.to - view.from));

for (const span of data.slowest.map(toSpan)) {
  const row = element('slowest').insertRow();
  for (const text of [formatTime(span.duration), span.label, formatTime(span.start, 6), span.turn, span.origin]) {
    row.insertCell().textContent = text;
  }
  row.tabIndex = 0;
  row.addEventListener('focus', () => {
    element('detail').textContent = describe(span) + (span.start < first ? ' (before the timeline begins)' : '');
    if (span.start >= first) show(span.start - span.duration / 2, span.duration * 2);
  });
}

const timeAsleep = spans.reduce((sum, span) => sum + (span.lane === 'sleep' ? span.duration : 0), 0);
const count = (lane) => `${spans.filter((span) => span.lane === lane).length} ${lane}s`;
const turns = (spans.at(-1)?.turn ?? 0) - (spans[0]?.turn ?? 0);
element('title').textContent = document.title = `Event loop of ${data.title}`;
element('summary').textContent =
  `${formatTime(last - first)}, of which ${formatTime(timeAsleep)} asleep. ` +
  `${turns} turns, ${['callback', 'tick', 'microtask'].map(count).join(', ')}.` +
  (data.dropped > 0 ? ` The timeline leaves out ${data.dropped} earlier spans.` : '');
show(first, last - first);
