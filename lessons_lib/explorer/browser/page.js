// Small jobs on the page. Words are only ever set as text, never as HTML.

export function make(tag, className, parent, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

// Writing the same words again would still make the browser lay the page out.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// With no type, a phone adds .txt to the name.
const TYPES = {
  ipynb: "application/x-ipynb+json",
  json: "application/json",
  png: "image/png",
  py: "text/x-python",
  svg: "image/svg+xml",
  txt: "text/plain",
};

export function download(bytes, name) {
  const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
  // The link must be in the page when it is clicked: VS Code listens for downloads on the body.
  const link = make("a", "", document.body);
  link.hidden = true;
  link.href = URL.createObjectURL(new Blob([bytes], { type }));
  link.download = name;
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

// A key with Ctrl, Alt or Command held belongs to the browser or the notebook.
export function isShortcut(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

const SWIPE = 10; // pixels

// A finger that goes up or down is scrolling the page, and one that goes sideways means to use what is under it.
export function goesSideways(pressed, event) {
  const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY].map(Math.abs);
  return across > SWIPE && across > 2 * down;
}

export function consume(event) {
  event.preventDefault();
  event.stopPropagation();
}
