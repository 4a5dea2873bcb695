// Draws a Replay. The program's text only ever goes into text nodes.
const $ = (id) => document.getElementById(id);
const MOST_CHIPS = 30;
const MOST_OUTPUT_LINES = 500;
const MOST_LANES = 9;
const LANE_HEIGHT = 14;

const QUEUES = [
  { stage: 'TICKS', title: 'Ticks', hint: 'run right after each callback' },
  { stage: 'MICROTASKS', title: 'Microtasks', hint: 'run after the ticks' },
  { stage: 'WAITING', title: 'Awaiting a promise', hint: 'become microtasks when it settles' },
  { stage: 'TIMERS', title: 'Timers', hint: 'run in the timers phase' },
  { stage: 'CHECK', title: 'Immediates', hint: 'run in the check phase' },
  { stage: 'POLL', title: 'I/O and hooks', hint: 'results from the pool and from sockets', also: ['PENDING', 'IDLE', 'PREPARE', 'CLOSE'] },
];

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function buildSource() {
  const tokens = /(\/\/.*|\/\*[^]*?\*\/)|("""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(import|package|public|private|static|final|class|record|void|var|new|return|if|else|for|while|try|catch|finally|throws?|switch|case|int|long|boolean|double|null|true|false)\b/;
  const rows = [element('li')];
  // With three groups, split gives plain text and then one slot for each kind of token, in turn.
  lines.join('\n').split(tokens).forEach((text, index) => {
    const kind = [null, 'comment', 'text', 'keyword'][index % 4];
    text?.split('\n').forEach((part, nth) => {
      if (nth > 0) rows.push(element('li'));
      rows.at(-1).append(kind ? element('span', kind, part) : part);
    });
  });
  rows.forEach((row, index) => {
    row.style.setProperty('--hang', `${Math.min(24, lines[index].search(/\S|$/) + 4)}ch`);
    $('source').append(row);
  });
  return rows;
}

function buildRing() {
  const at = (turns, radius) => [140 + radius * Math.sin(2 * Math.PI * turns), 100 - radius * Math.cos(2 * Math.PI * turns)];
  Object.entries(PHASES).forEach(([stage, name], index, all) => {
    const middle = index / all.length;
    const [x, y] = at(middle, 82);
    const anchor = index === 0 ? 'middle' : x > 140 ? 'start' : 'end';
    $('ring').append(shape('g', { class: stage },
      shape('path', { d: `M${at(middle - 0.064, 62)} A62 62 0 0 1 ${at(middle + 0.064, 62)}` }),
      shape('text', { x, y: y > 150 ? y + 6 : y, 'text-anchor': anchor }, name)));
  });
  $('ring').append(
    shape('text', { id: 'phase', x: 140, y: 92, 'text-anchor': 'middle' }),
    shape('text', { id: 'turn', x: 140, y: 112, 'text-anchor': 'middle' }));
}

function buildQueues() {
  for (const queue of QUEUES) {
    queue.count = element('small');
    queue.list = element('div', 'chips');
    queue.card = element('section', `card queue ${queue.stage}`, element('h2', '', queue.title, queue.count), queue.list);
    $('queues').append(queue.card);
  }
}

function drawTimeline(spans) {
  const lanes = Math.min(MOST_LANES, 1 + spans.reduce((most, span) => Math.max(most, span.lane), 0));
  $('lane-names').replaceChildren(...Array.from({ length: lanes }, (_, lane) => element('div', '', lane ? `worker ${lane}` : 'loop')));
  const canvas = $('timeline');
  const width = $('track').clientWidth;
  canvas.style.height = `${lanes * LANE_HEIGHT}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = lanes * LANE_HEIGHT * devicePixelRatio;
  const pen = canvas.getContext('2d');
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = (selector, name) => getComputedStyle(document.querySelector(selector) ?? document.body).getPropertyValue(name);
  pen.fillStyle = style('body', '--sunken');
  for (let lane = 0; lane < lanes; lane++) pen.fillRect(0, lane * LANE_HEIGHT + 2, width, LANE_HEIGHT - 3);
  const scale = width / Math.max(1, events.at(-1).micros);
  const colours = {};
  for (const { lane, stage, from, to } of spans) {
    pen.fillStyle = colours[stage] ??= style(`.${stage}`, '--own');
    pen.fillRect(from * scale, lane * LANE_HEIGHT + 2, Math.max(1.5, (to - from) * scale - 1), LANE_HEIGHT - 3);
  }
}

function chip({ task, due }, stage, event) {
  const left = due - event.micros;
  const when = stage !== 'TIMERS' ? '' : left > 0 ? ` · ${duration(left)}` : ' · due';
  const isNew = event.task === task.id && ['QUEUE', 'WAIT', 'START'].includes(event.kind);
  const node = element('div', `chip ${stage}${task.derived ? ' derived' : ''}${isNew ? ' new' : ''}`,
    element('b', '', task.call), element('small', '', (task.line > 0 ? `line ${task.line}` : '') + when));
  node.title = `${task.derived ? 'The runtime\'s own step for ' : ''}${mention(task)}\n${lines[task.line - 1]?.trim() ?? ''}`;
  return node;
}

function chips(replay, stages, event) {
  const entries = stages.flatMap((stage) => [...replay.queue(stage).values()].map((entry) => ({ entry, stage })));
  if (stages[0] === 'TIMERS') entries.sort((a, b) => a.entry.due - b.entry.due);
  const nodes = entries.slice(0, MOST_CHIPS).map(({ entry, stage }) => chip(entry, stage, event));
  if (entries.length > MOST_CHIPS) nodes.push(element('p', 'quiet', `and ${entries.length - MOST_CHIPS} more`));
  return { count: entries.length, nodes };
}

function drawQueues(replay, event) {
  for (const { stage, also = [], hint, card, count, list } of QUEUES) {
    const shown = chips(replay, [stage, ...also], event);
    count.textContent = shown.count || '';
    list.replaceChildren(...(shown.count ? shown.nodes : [element('p', 'quiet', hint)]));
    card.classList.toggle('on', [stage, ...also].includes(replay.stack.at(-1)?.stage));
  }
}

function drawPool(replay, event) {
  const busiest = Math.max(-1, ...replay.workers.keys());
  const shown = Math.min(replay.poolSize, Math.max(8, busiest + 1));
  $('pool-size').textContent = `${replay.workers.size} of ${replay.poolSize} threads busy`;
  $('workers').replaceChildren(...Array.from({ length: shown }, (_, worker) => {
    const job = replay.workers.get(worker);
    return element('div', job ? 'worker busy' : 'worker', element('small', '', `worker ${worker + 1}`), job ? chip(job, 'POOL', event) : '');
  }));
  const { count, nodes } = chips(replay, ['POOL'], event);
  $('pool-queue').replaceChildren(element('p', 'quiet', count ? `${count} queued:` : 'No job is queued.'), ...nodes);
}

function drawLoop(replay) {
  for (const segment of $('ring').querySelectorAll('g')) segment.classList.toggle('on', segment.classList.contains(replay.phase));
  $('phase').textContent = PHASES[replay.phase] ?? STEPS_OF_RUN[replay.phase] ?? (replay.empty ? 'done' : 'ready');
  $('turn').textContent = replay.asleep ? 'asleep' : replay.turn && replay.phase in PHASES ? `turn ${replay.turn}` : '';
  const frames = replay.stack.toReversed().map(({ task, stage }, depth) => element('div', `frame ${stage}`,
    element('b', '', task.call), ' ',
    element('small', '', task.line > 0 ? `${task.derived ? 'internal step for' : 'scheduled on'} line ${task.line}` : ''),
    task.line > 0 && depth === 0 ? element('code', '', lines[task.line - 1].trim()) : ''));
  const idle = replay.asleep ? 'Asleep, using no CPU.' : 'No callback is running.';
  $('running').replaceChildren(...(frames.length ? frames : [element('p', 'quiet', idle)]));
}

let markedRows = [];

function drawSource(rows, replay, event) {
  for (const row of markedRows) {
    row.className = '';
    row.querySelector('.dots')?.remove();
  }
  const stagesByLine = new Map();
  for (const [stage, queue] of replay.queues) {
    for (const { task } of queue.values()) stagesByLine.set(task.line, (stagesByLine.get(task.line) ?? new Set()).add(stage));
  }
  for (const [line, stages] of stagesByLine) {
    rows[line - 1]?.append(element('span', 'dots', ...[...stages].slice(0, 3).map((stage) => element('i', stage))));
  }
  const frame = replay.stack.at(-1);
  const running = rows[frame?.task.line - 1];
  const acting = rows[(event.kind === 'OUT' || event.kind === 'ERR' ? event.number : tasks[event.task]?.line) - 1];
  running?.classList.add('lit', frame.stage);
  acting?.classList.add('acting', ...(acting !== running && event.stage ? [event.stage] : []));
  markedRows = [...[...stagesByLine.keys()].map((line) => rows[line - 1]), running, acting].filter(Boolean);
  reveal(acting ?? running);
}

// Not scrollIntoView, which would move the whole page on a phone.
function reveal(row) {
  const pane = $('source');
  if (row && (row.offsetTop < pane.scrollTop || row.offsetTop + row.offsetHeight > pane.scrollTop + pane.clientHeight)) {
    pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
  }
}

function drawOutput(replay, event) {
  const hidden = replay.output.length - MOST_OUTPUT_LINES;
  $('output').replaceChildren(
    hidden > 0 ? element('div', 'quiet', `${hidden} earlier lines: step back to see them`) : '',
    ...replay.output.slice(-MOST_OUTPUT_LINES).map((line) => element('div', line.kind + (line === event ? ' new' : ''), line.text)));
  $('output').scrollTop = $('output').scrollHeight;
}

function draw(rows, replay) {
  const event = events[replay.index];
  $('story').textContent = replay.story;
  $('story').className = event.stage ?? (event.kind === 'WAIT' ? 'WAITING' : replay.stack.at(-1)?.stage ?? '');
  $('playhead').style.left = `${(100 * event.micros) / Math.max(1, events.at(-1).micros)}%`;
  drawLoop(replay);
  drawQueues(replay, event);
  drawPool(replay, event);
  drawSource(rows, replay, event);
  drawOutput(replay, event);
}
