// Keeps one request to Python in flight, and batches what happens meanwhile, so a fast drag leaves no backlog.

const LOST_MS = 10000;

// `send(request)` posts a request. `lost()` is called when one has had no answer for a long time.
// `waits(true)` is called as each one leaves, and `waits(false)` when it is answered.
export function makeRequests(send, lost, waits) {
  const view = Math.random().toString(36).slice(2);
  let count = 0;
  let waiting = [];
  let flying = null;

  function flush() {
    if (flying || !waiting.length) return;
    flying = { id: `${view}:${++count}`, batch: waiting.splice(0), timer: setTimeout(giveUp, LOST_MS) };
    waits(true);
    send({ id: flying.id, actions: flying.batch.map(({ action }) => action) });
  }

  function land(answered) {
    clearTimeout(flying.timer);
    for (const { done } of flying.batch) done(answered);
    flying = null;
    if (answered) waits(false);
    flush();
  }

  function giveUp() {
    lost();
    land(false);
  }

  return {
    // Resolves to whether Python answered. An action replaces any waiting one with the same `key`.
    act(action, key) {
      for (const old of waiting) if (key && old.key === key) old.done(false);
      waiting = waiting.filter((old) => !key || old.key !== key);
      return new Promise((done) => {
        waiting.push({ action, key, done });
        flush();
      });
    },
    answered: (id) => flying && flying.id === id && land(true),
    isIdle: () => !flying,
    isOurs: (id) => id.startsWith(`${view}:`),
    stop: () => clearTimeout(flying?.timer),
  };
}
