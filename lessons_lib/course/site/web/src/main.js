// Brings a page to life.

import { loadFonts } from "../../../../explorer/browser/painter.js";
import bold from "../../../../explorer/font/bold.woff2";
import normal from "../../../../explorer/font/normal.woff2";
import "../../../book_parts/print.js";
import { makePage } from "./cells.js";
import { makeFiles } from "./files.js";
import { readLink, refuseUnusedLink } from "./links.js";
import { offerLoadedCode } from "./loading.js";
import { fillMenu, warnIfNotKept, warnInSafari } from "./menu.js";
import { fetchTheRest } from "./offline.js";
import { linkLessons } from "./outputs.js";
import { wakePhrases } from "./phrases.js";
import { holdView } from "./place.js";
import { wakePredictions } from "./predictions.js";
import { showTallies, showWayOn } from "./progress.js";
import { planReview } from "./review.js";
import { showSections } from "./sections.js";
import { makeSession } from "./session.js";
import { openStage, updateStage } from "./stage.js";
import { announce } from "./status.js";
import { store } from "./store.js";

const FROM_DISK =
  "This page was opened from a file, so its pictures are still. To make it live, put its folder on a web server, " +
  "or run “python -m http.server” in that folder and open the address that it prints.";

const about = JSON.parse(document.getElementById("about").textContent);
const cells = [];
let hasAllRun = false;

function showLinkedCell() {
  const link = readLink();
  const cell = cells.find(({ id }) => id === link?.cell);
  cell?.element.scrollIntoView({ block: "center" });
  if (cell) cell.hurry();
  else if (document.body.dataset.state === "live") refuseUnusedLink();
}

function allRun() {
  document.body.classList.remove("catching-up");
  refuseUnusedLink();
  if (!hasAllRun) fetchTheRest(about.assets);
  hasAllRun = true;
}

async function bringToLife() {
  const files = makeFiles();
  const session = makeSession(about.assets, cells, files, allRun);
  loadFonts({ normal, bold });
  warnInSafari();
  warnIfNotKept();
  await store.open();
  if (about.lesson) openStage(cells, about.project, session.wake);
  if (about.review) about.cells = planReview(about.review);
  linkLessons(about.pages ?? {});
  files.news();
  const page = makePage(about, cells, session);
  if (!about.review) fillMenu(about, page, files);
  if (about.lesson) {
    showWayOn(about, cells);
    showSections(about, cells);
    wakePhrases();
    wakePredictions(about.lesson);
    updateStage();
    offerLoadedCode(page);
  } else if (!about.review) showTallies();
  holdView();
  showLinkedCell();
  addEventListener("hashchange", showLinkedCell);
  session.start();
}

if (location.protocol === "file:") announce(FROM_DISK);
else bringToLife();
