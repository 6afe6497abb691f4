// The page works by its forms alone. This makes it follow the file, and get over a lost connection.
const EVERY = 600, PATIENCE = 4000;
const connection = document.getElementById("connection");
const received = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.innerHTML]));
let isBusy = false, hasJustSaved = false, turn = 0, heardAt = Date.now(), typed = null;

const pause = () => new Promise((wake) => setTimeout(wake, EVERY));

function tell(trouble) {
  if (connection.textContent !== trouble) connection.textContent = trouble;
  document.body.classList.toggle("offline", Boolean(trouble));
}

// Null if the server is not there, or has no page for this.
async function ask(url, options = {}) {
  const waiting = new AbortController(), timer = setTimeout(() => waiting.abort(), options.method ? 8 * PATIENCE : PATIENCE);
  try {
    const response = await fetch(url, { ...options, signal: waiting.signal }), text = await response.text();
    const isRefused = !response.ok && response.status !== 409;
    heardAt = Date.now();
    tell(response.status === 403 ? text : isRefused ? response.statusText : "");
    return { url: response.url, text, isRefused, isMoved: response.redirected };
  } catch {
    tell(connection.dataset.offline);
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// Only the parts that differ are replaced, and what is open, typed or in focus stays so.
function show(html, isOwnStep) {
  const page = new DOMParser().parseFromString(html, "text/html"), focus = document.activeElement;
  const opened = [...document.querySelectorAll(isOwnStep ? "details:not([data-shut])" : "details")].map((each) => [each.id, each.open]);
  if (isOwnStep) typed = null;
  for (const part of page.querySelectorAll("[data-part]")) {
    if (received.get(part.id) === part.innerHTML && !(isOwnStep && part.id === "typing")) continue;
    received.set(part.id, part.innerHTML);
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  document.title = page.title;
  document.body.dataset.version = page.body.dataset.version;
  for (const [id, open] of opened) document.getElementById(id)?.toggleAttribute("open", open);
  const answer = document.getElementById("answer");
  if (answer && typed !== null && answer.value !== typed) answer.value = typed;
  if (isOwnStep) {
    (document.querySelector("[data-needed]") ?? document.getElementById("question"))?.focus({ preventScroll: true });
    if (hasJustSaved) scrollTo(0, 0);
    else document.getElementById("entry").scrollIntoView({ block: "nearest" });
  } else if (!focus.isConnected) {
    document.getElementById(focus.id || "question")?.focus({ preventScroll: true });
  }
}

// A step is sent until it is answered. The server writes an entry once, however often it comes.
async function step(url, options = {}, isBack = false) {
  const mine = ++turn;
  document.body.setAttribute("aria-busy", (isBusy = true));
  let answer;
  while (!(answer = await ask(url, options)) && mine === turn) await pause();
  if (mine !== turn) return;
  document.body.setAttribute("aria-busy", (isBusy = false));
  if (answer.isRefused) return;
  hasJustSaved = Boolean(options.method);
  if (!isBack && (answer.isMoved || !options.method)) history.pushState(null, "", answer.url);
  show(answer.text, true);
}

async function follow() {
  const before = turn;
  if (Date.now() - heardAt > PATIENCE) tell(connection.dataset.offline);
  const version = isBusy ? null : await ask("version");
  if (version && !version.isRefused && version.text !== document.body.dataset.version) {
    const page = await ask(location.href);
    if (page && !page.isRefused && turn === before && !isBusy) show(page.text, false);
  }
  setTimeout(follow, EVERY);
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target, button = event.submitter, fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  if (!isBusy) form.method === "post" ? step("./", { method: "POST", body: fields }) : step(`./?${fields}`);
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  // The second half of a double tap falls on the next screen. It must neither save that, nor begin a new deal.
  const isEcho = event.detail > 1 && event.target.closest(hasJustSaved ? "#entry button" : ".save");
  if (link || isEcho) event.preventDefault();
  if (link && !isBusy) step(link.href);
});
addEventListener("input", (event) => (typed = event.target.value));
addEventListener("popstate", () => step(location.href, {}, true));
addEventListener("visibilitychange", () => Date.now() - heardAt > PATIENCE && tell(connection.dataset.offline));
follow();
