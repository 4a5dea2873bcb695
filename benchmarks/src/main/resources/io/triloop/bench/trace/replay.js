// The state of the run after any event, and a sentence on what that event did.
const trace = JSON.parse(document.getElementById('trace').textContent);
const { events, tasks } = trace;
const lines = trace.source.replace(/\r\n?/g, '\n').replace(/\n$/, '').split('\n');

const PHASES = { TIMERS: 'timers', PENDING: 'pending', IDLE: 'idle', PREPARE: 'prepare', POLL: 'poll', CHECK: 'check', CLOSE: 'close' };
const STEPS_OF_RUN = { MAIN: 'main', BEFORE_EXIT: 'beforeExit', EXIT: 'exit' };
const PHASE_STORIES = {
  TIMERS: 'Timers phase: timers that are due run now.',
  PENDING: 'A new turn begins with the pending phase, for I/O that finished inside the call that started it.',
  IDLE: 'Idle phase: idle hooks run on every turn.',
  PREPARE: 'Prepare phase: the last stop before the loop looks at I/O.',
  POLL: 'Poll phase: the loop takes in ready sockets and results from other threads.',
  CHECK: 'Check phase: immediates run now. Any that they set wait a turn.',
  CLOSE: 'Close phase: sockets and servers report that they have closed.',
};
const QUEUE_STORIES = {
  TICKS: 'joins the tick queue, which drains as soon as the running callback returns',
  MICROTASKS: 'joins the microtask queue, which drains after the ticks',
  CHECK: 'queues an immediate for the check phase',
  POLL: 'sends the loop a callback, for the poll phase',
  POOL: 'hands a job to the worker pool',
  PENDING: 'has finished at once, and reports in the pending phase',
  CLOSE: 'has closed a handle, and reports in the close phase',
  IDLE: 'waits for the next idle phase',
  PREPARE: 'waits for the next prepare phase',
};
const START_STORIES = {
  TICKS: 'Ticks go first', MICROTASKS: 'A microtask runs', TIMERS: 'A timer is due', CHECK: 'An immediate runs',
  POLL: 'A result arrives from another thread', PENDING: 'A pending callback runs', CLOSE: 'A close callback runs',
  IDLE: 'An idle hook runs', PREPARE: 'A prepare hook runs',
};

function duration(micros) {
  if (micros >= 1e6) return `${(micros / 1e6).toFixed(2)} s`;
  return `${(micros / 1e3).toFixed(micros < 1e4 ? 1 : 0)} ms`;
}

const mention = (task) => (task.line > 0 ? `${task.call} from line ${task.line}` : task.call);
const workerOf = (event) => Number(event.text.match(/\d+$/)[0]);

class Replay {
  constructor() {
    this.index = -1;
    this.output = [];
    this.reset(0);
  }

  reset(poolSize) {
    this.poolSize = poolSize;
    this.phase = null;
    this.turn = 0;
    this.asleep = false;
    this.empty = false;
    this.stack = [];
    this.workers = new Map();
    this.queues = new Map();
    this.hasRun = new Set();
  }

  // A Map keeps its order, and removes from the middle in constant time.
  queue(stage) {
    if (!this.queues.has(stage)) this.queues.set(stage, new Map());
    return this.queues.get(stage);
  }

  advanceTo(index) {
    while (this.index < index) {
      const event = events[++this.index];
      this.story = this[event.kind](event, tasks[event.task]);
    }
    return this;
  }

  RUNTIME({ number }) {
    this.reset(number);
    return `A runtime starts: one thread for the loop, and a pool of ${number}. Press Play, or step with the arrow keys.`;
  }

  PHASE({ stage }) {
    this.phase = stage;
    this.asleep = this.empty = false;
    if (stage === 'PENDING') this.turn++;
    return PHASE_STORIES[stage];
  }

  SLEEP() {
    this.asleep = true;
    return 'Nothing is ready, so the loop sleeps until a timer, a socket or the pool wakes it.';
  }

  EMPTY() {
    this.phase = null;
    this.empty = true;
    return 'Nothing referenced is left, so the loop stops turning.';
  }

  WAIT(event, task) {
    this.queue('WAITING').set(task.id, { task });
    return `${mention(task)} waits for a promise to settle.`;
  }

  QUEUE({ stage, micros, number }, task) {
    const waited = this.queue('WAITING').delete(task.id);
    this.queue(stage).set(task.id, { task, due: micros + number });
    if (stage === 'TIMERS') return `${mention(task)} sets a timer, due in ${duration(Math.max(0, number))}.`;
    if (waited) return `A promise has settled, so ${mention(task)} ${QUEUE_STORIES[stage]}.`;
    return `${mention(task)} ${QUEUE_STORIES[stage]}.`;
  }

  DROP({ stage }, task) {
    this.queue(stage).delete(task.id);
    return `${mention(task)} leaves its queue without running.`;
  }

  START(event, task) {
    const { stage } = event;
    const wasQueued = this.queue(stage).delete(task.id);
    const frame = { task, stage, since: event.micros };
    if (stage === 'POOL') {
      this.workers.set(workerOf(event), frame);
      return `Worker ${workerOf(event) + 1} takes ${mention(task)}, off the loop's thread.`;
    }
    this.stack.push(frame);
    this.asleep = this.empty = false;
    if (stage in STEPS_OF_RUN) {
      this.phase = stage;
      return stage === 'MAIN' ? 'main runs first, on the loop\'s thread. Nothing else runs there until it returns.' : `The ${STEPS_OF_RUN[stage]} hooks run.`;
    }
    if (!wasQueued) return `A socket is ready: ${mention(task)}.`;
    const again = stage === 'MICROTASKS' && this.hasRun.has(task.id);
    this.hasRun.add(task.id);
    return again ? `${mention(task)} takes a further hop, to adopt the outcome of another promise.` : `${START_STORIES[stage]}: ${mention(task)}.`;
  }

  END({ micros }, task) {
    for (const [worker, job] of this.workers) {
      if (job.task !== task) continue;
      this.workers.delete(worker);
      return `Worker ${worker + 1} has finished ${mention(task)}, after ${duration(micros - job.since)}.`;
    }
    const { since } = this.stack.pop();
    const held = micros - since >= 20_000 ? `, having held the loop for ${duration(micros - since)}` : '';
    const queued = this.queue('TICKS').size + this.queue('MICROTASKS').size;
    return `${mention(task)} returns${held}.${queued ? ' Ticks and microtasks drain before the loop moves on.' : ''}`;
  }

  OUT(event) {
    this.output.push(event);
    return `${event.number > 0 ? `Line ${event.number} prints` : 'Printed'}: ${event.text}`;
  }

  ERR(event) {
    return this.OUT(event);
  }
}

// The indexes of the events that the player stops at.
function stepsOf(everyPhase) {
  const steps = [];
  let phase = -1;
  events.forEach(({ kind, stage }, index) => {
    if (kind === 'PHASE' && !everyPhase) {
      phase = index;
      return;
    }
    if (phase >= 0 && ((kind === 'START' && stage === events[phase].stage) || kind === 'SLEEP')) {
      // Other threads may have reported in between.
      steps.splice(steps.findLastIndex((step) => step < phase) + 1, 0, phase);
      phase = -1;
    }
    steps.push(index);
  });
  return steps;
}

// When each task ran: lane 0 is the loop, and the others are the pool's threads.
function spansOf() {
  const spans = [];
  const open = new Map();
  for (const event of events) {
    if (event.kind === 'START') {
      const lane = event.stage === 'POOL' ? workerOf(event) + 1 : 0;
      spans.push({ lane, stage: event.stage, from: event.micros, to: events.at(-1).micros });
      open.set(event.task, spans.at(-1));
    } else if (event.kind === 'END') {
      open.get(event.task).to = event.micros;
    }
  }
  return spans;
}
