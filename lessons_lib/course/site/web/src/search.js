// The search page. All of it happens in the browser, and everything is set as text.

import MiniSearch from "minisearch";
import { make, setText } from "../../../../explorer/browser/page.js";

const SMALL_WORDS = new Set("a an and are do does go goes how i in is it my of on or the to what why with".split(" "));
const MOST_SHOWN = 25;
const AROUND = 90; // characters of text on each side of the first match

const field = document.querySelector("input[name=q]");
const [count, list] = [document.getElementById("count"), document.getElementById("found")];
const index = new MiniSearch({
  idField: "address",
  fields: ["question", "title", "page", "text"],
  storeFields: ["title", "page", "text"],
  tokenize: (text) => text.match(/\ba\*|[\p{L}\p{N}]+/giu) ?? [],
  processTerm: (word) => (SMALL_WORDS.has(word.toLowerCase()) ? null : word.toLowerCase()),
  searchOptions: {
    boostDocument: (_id, _word, { title }) => (/^\d\. /.test(title) ? 0.4 : 1), // an exercise explains less
    boost: { question: 5, title: 2, page: 1.5 },
    prefix: true,
    fuzzy: (word) => (word.length > 4 ? 0.2 : 0),
  },
});

function addExcerpt(parent, text, words) {
  const pattern = new RegExp(`(?<![a-z])(${words.map((it) => it.replace("*", "\\*")).join("|")})`, "i");
  const at = Math.max(text.search(pattern), 0);
  const [start, end] = [at > AROUND ? text.indexOf(" ", at - AROUND) : 0, at + 2 * AROUND];
  const excerpt = `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  excerpt.split(pattern).forEach((part, place) => void make(place % 2 ? "mark" : "span", "", parent, part));
}

function show() {
  const question = field.value.trim();
  const found = index.search(question).slice(0, MOST_SHOWN);
  history.replaceState(null, "", question ? `?${new URLSearchParams({ q: question })}` : location.pathname);
  setText(
    count,
    !question ? "" : found.length ? "The best matches come first." : "Nothing was found. Try other words.",
  );
  list.replaceChildren();
  for (const { id, title, page, text, terms } of found) {
    const item = make("li", "", list);
    make("a", "", item, title === page ? page : `${page}: ${title}`).href = id;
    addExcerpt(make("p", "", item), text, terms);
  }
}

async function start() {
  field.value ||= new URLSearchParams(location.search).get("q") ?? "";
  try {
    const passages = await (await fetch("search.json", { cache: "no-cache" })).json();
    index.addAll([...new Map(passages.map((it) => [it.address, it])).values()]);
  } catch {
    return setText(count, "The course's text could not be fetched. Check your connection, and reload this page.");
  }
  field.oninput = show;
  show();
}

start();
