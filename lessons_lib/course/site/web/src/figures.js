// A figure on the page, and its line to Python. stand_in.js has what is shown before it.

import { makeFigure } from "../../../../explorer/browser/figure.js";
import { download, make } from "../../../../explorer/browser/page.js";
import { downloadFile, toBase64 } from "./files.js";
import { makeHistory } from "./history.js";
import { makeInputs } from "./inputs.js";
import { forgetLink, linkTo, REFUSED, takeLinkedScene } from "./links.js";
import { makeMap } from "./maps.js";
import { keepFirstTry } from "./review.js";
import { stageRoom } from "./stage.js";
import { announce } from "./status.js";
import { makeValues } from "./values.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");
const SAVES = ["save", "replace"]; // the level editor's buttons

// `versions()` lists the earlier maps, if the figure turns out to have one.
export function assemble(slot, send, versions = () => []) {
  slot.className = "slot";
  make("button", "show-figure", slot, "Show this figure").tabIndex = -1; // the keyboard brings a figure by moving into it
  const element = make("div", "sas-explorer", slot);
  const life = new AbortController();
  const savePicture = () => element.querySelector("canvas").toBlob((png) => download(png, "figure.png"));
  const host = {
    send,
    isDark: () => DARK.matches,
    hasMenu: true,
    showValues: makeValues(),
    placeBelow: () => place, // on a phone, it scrolls with the controls
    mostHeight: () => stageRoom()?.height,
    silent: "Python is busy with a cell. This figure will follow when that is done.",
    tools: [
      { words: "Copy link", title: "Copy an address that opens this page at this scene", action: { do: "copy" } },
      { words: "PNG", title: "Save this picture as PNG", use: savePicture },
    ],
  };
  element.tabIndex = -1; // so that a click beside a slider keeps the focus in the figure
  const figure = makeFigure(make("div", "sas-figure", element), host, life.signal);
  const inputs = makeInputs(element, figure.act, life.signal);
  const place = make("div", "", element);
  let history = null;
  DARK.addEventListener("change", figure.repaint, { signal: life.signal });
  return {
    ...figure,
    element: slot,
    node: element,
    named: inputs.named,
    height: () => element.querySelector(".sas-body").offsetHeight,
    signal: life.signal,
    paints: () => Boolean(history),
    refreshHistory: () => history?.refresh(),
    close() {
      life.abort();
      host.showValues([]);
      element.querySelector("canvas").width = 0; // a browser is slow to free these pixels by itself
    },
    show(frame) {
      figure.show(frame);
      inputs.show(frame);
      if (frame.paints) history ??= makeHistory(inputs.goingBack, element, versions);
    },
  };
}

const isPassive = (action) => action.passive || ["resize", "copy", "link", "panel"].includes(action.do);

// `place` says which figure of which cell this is. `earlier` is the figure that it takes the place of.
export function liveFigure(name, connect, place, earlier) {
  const figure = assemble(document.createElement("div"), send, () => map.entries());
  // Python carries a map over from a figure that is still alive. Any other gets the stored one.
  const map = place.maps.includes(place.index)
    ? makeMap(place, figure.act, earlier?.isLive?.() ? earlier.map?.state : null)
    : null;
  const doWhatWaits = earlier?.handOver?.();
  let latest = null;
  let showsLink = false;
  const live = {
    ...figure,
    map,
    isLive: () => line.isOpen(),
    follow() {
      map?.follow();
      figure.refreshHistory();
    },
    show(frame, cause) {
      figure.show(frame);
      map?.show(frame.painted, cause);
      if (frame.answers && !cause.byReader) figure.refreshHistory();
      if (frame.row?.first_try && !latest?.row.first_try) keepFirstTry(frame.row);
      if (!latest) {
        queueMicrotask(() => {
          followLink();
          doWhatWaits?.(live, frame);
        });
      }
      latest = frame;
    },
    close() {
      figure.close();
      line.close();
    },
  };
  const line = connect(name, live);
  figure.keepHeight(earlier?.height() ?? 0); // so that the page does not jump
  addEventListener("hashchange", followLink, { signal: figure.signal });

  function followLink() {
    const word = figure.element.isConnected ? takeLinkedScene(place) : null;
    if (word === null) return;
    showsLink = true;
    figure.act({ do: "link", word });
    figure.element.scrollIntoView({ block: "center" });
    figure.node.focus({ preventScroll: true }); // which puts it on the stage
  }

  async function send({ id, actions }) {
    const cause = {
      byReader: !actions.every(isPassive),
      isLink: actions.some((action) => action.do === "link"),
      continuesStroke: actions.every((action) => action.do === "paint" && !action.begins),
    };
    if (showsLink && cause.byReader) forgetLink();
    const sent = actions.map((it) => (it.bytes ? { ...it, bytes: toBase64(it.bytes) } : it));
    const { atWidth } = actions.find((it) => it.atWidth) ?? {};
    if (atWidth) {
      sent.unshift({ do: "resize", width: atWidth });
      sent.push({ do: "resize", width: latest.size[0], height: stageRoom()?.height });
    }
    const reply = await line.send({ id, actions: sent }, cause);
    if (reply.links) figure.receive({ answers: id, ...linkTo(place, ...reply.links) });
    // On a phone the code opens under the controls, so both are brought up to the picture.
    if (actions.some((action) => action.do === "inspect" && action.name === "open")) {
      figure.node.querySelector("[data-stage=above] .controls")?.scrollIntoView();
    }
    if (reply.refused) announce(REFUSED);
    if (actions.some((action) => action.do === "row" && SAVES.includes(action.name))) {
      for (const [file, content] of Object.entries(reply.files ?? {})) if (content) downloadFile(file, content);
    }
  }

  return live;
}
