// Fetches what this page did not need, so that the whole course works with no network.

const ROOM_NEEDED = 150e6; // bytes: a copy, its next version, and plenty for the reader's work

async function saveCourse() {
  const { quota, usage } = (await navigator.storage.estimate?.()) ?? {};
  if (quota - usage < ROOM_NEEDED && !navigator.serviceWorker.controller) return;
  await navigator.serviceWorker.register("service_worker.js");
  await navigator.serviceWorker.ready;
  document.getElementById("offline")?.removeAttribute("hidden");
}

// A host or a browser may allow no service worker. The browser's own cache then has the rest of Python.
export async function fetchTheRest(assets) {
  await fetch(`${assets.runtime}rest.bin`, { priority: "low" })
    .then((response) => response.blob())
    .catch(() => {});
  await saveCourse().catch(() => {});
}
