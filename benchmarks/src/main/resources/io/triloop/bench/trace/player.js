// The controls.
const MILLIS_PER_STEP = 900;
const rows = buildSource();
const spans = spansOf();
let steps = stepsOf(false);
let position = 0;
let replay = new Replay();
let playing = null;

function go(wanted) {
  position = Math.max(0, Math.min(steps.length - 1, wanted));
  if (steps[position] < replay.index) replay = new Replay();
  draw(rows, replay.advanceTo(steps[position]));
  $('position').max = steps.length - 1;
  $('position').value = position;
  $('counter').textContent = `step ${position + 1} of ${steps.length} · ${duration(events[replay.index].micros)}`;
  if (position === steps.length - 1) pause();
}

function pause() {
  clearInterval(playing);
  playing = null;
  $('play').textContent = 'Play';
  $('story').ariaLive = 'polite';
}

function play() {
  pause();
  if (position === steps.length - 1) go(0);
  playing = setInterval(() => go(position + 1), MILLIS_PER_STEP / $('speed').value);
  $('play').textContent = 'Pause';
  $('story').ariaLive = 'off';
}

function seek(wanted) {
  pause();
  go(wanted);
}

const startsCallback = (step) => events[step].kind === 'START' && events[step].stage !== 'POOL';
const actions = {
  first: () => seek(0),
  back: () => seek(position - 1),
  play: () => (playing ? pause() : play()),
  forward: () => seek(position + 1),
  next() {
    const found = steps.findIndex((step, index) => index > position && startsCallback(step));
    seek(found < 0 ? steps.length : found);
  },
  previous: () => seek(steps.findLastIndex((step, index) => index < position && startsCallback(step))),
  last: () => seek(steps.length),
};

for (const button of document.querySelectorAll('.buttons button')) button.onclick = actions[button.id];
$('position').oninput = () => seek(Number($('position').value));
$('speed').onchange = () => playing && play();
$('every-phase').onchange = () => {
  steps = stepsOf($('every-phase').checked);
  go(steps.findLastIndex((step) => step <= replay.index));
};
$('track').onclick = ({ clientX }) => {
  const { left, width } = $('track').getBoundingClientRect();
  const micros = ((clientX - left) / width) * events.at(-1).micros;
  seek(steps.findLastIndex((step) => events[step].micros <= micros));
};
document.onkeydown = (key) => {
  const name = {
    ArrowLeft: key.shiftKey ? 'previous' : 'back', ArrowRight: key.shiftKey ? 'next' : 'forward', Home: 'first', End: 'last', ' ': 'play',
  }[key.key];
  const isTaken = key.target.matches('select') || (key.key === ' ' && key.target.matches('button, [type=checkbox]'));
  if (name && !isTaken && !key.altKey && !key.ctrlKey && !key.metaKey) {
    key.preventDefault();
    actions[name]();
  }
};

document.title = `${trace.name} · Triloop trace`;
$('name').textContent = trace.name;
$('facts').textContent = `A real run on the event loop · ${events.length} events in ${duration(events.at(-1).micros)}`;
$('notices').append(...trace.notices.map((text) => element('p', 'notice', text)));
buildRing();
buildQueues();
drawTimeline(spans);
addEventListener('resize', () => drawTimeline(spans));
matchMedia('(prefers-color-scheme: dark)').onchange = () => drawTimeline(spans);
go(0);
// Past the imports, to the first line that does something.
$('source').scrollTop = (rows[tasks.find((task) => task.line > 0)?.line - 1]?.offsetTop ?? 0) - 76;
