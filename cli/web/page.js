// The page works by its forms alone. This makes it follow the file, and get over a lost connection.
const EVERY = 600, PATIENCE = 4000, DOUBLE_TAP = 350;
const connection = document.getElementById("connection");
const received = new Map([...document.querySelectorAll("[data-part]")].map((part) => [part.id, part.innerHTML]));
let isBusy = false, turn = 0, heardAt = Date.now(), settling;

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

// Only the parts that differ are replaced, and what is open or in focus stays so. A box with text in it is left
// alone, and so still names the sheet on which the text was begun.
function show(html, isOwnStep) {
  const page = new DOMParser().parseFromString(html, "text/html"), focus = document.activeElement;
  const details = document.querySelectorAll(isOwnStep ? "details:not([data-shut])" : "details");
  const opened = [...details].map((each) => [each.id, each.open]), box = document.getElementById("answer");
  const inFocus = focus.matches("summary") ? `#${focus.parentNode.id} > summary` : focus === box ? "#answer" : "#question";
  for (const part of page.querySelectorAll("[data-part]")) {
    const isSame = received.get(part.id) === part.innerHTML;
    if (part.id === "typing" ? !isOwnStep && (isSame || box?.value !== box?.defaultValue) : isSame) continue;
    received.set(part.id, part.innerHTML);
    document.getElementById(part.id).replaceChildren(...part.childNodes);
  }
  document.title = page.title;
  document.body.dataset.version = page.body.dataset.version;
  for (const [id, open] of opened) document.getElementById(id)?.toggleAttribute("open", open);
  const next = isOwnStep ? document.querySelector("[data-needed]") ?? document.getElementById("question") : null;
  (next ?? (focus.isConnected ? null : document.querySelector(inFocus)))?.focus({ preventScroll: true });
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
  if (!isBack && (answer.isMoved || !options.method)) history.pushState(null, "", answer.url);
  show(answer.text, true);
  if (options.method) scrollTo(0, 0);
  else document.getElementById("entry").scrollIntoView({ block: "nearest" });
  // The second half of a double tap would fall on this new screen.
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP);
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
  if (link) event.preventDefault();
  if (link && !isBusy) step(link.href);
});
addEventListener("popstate", () => step(location.href, {}, true));
addEventListener("visibilitychange", () => Date.now() - heardAt > PATIENCE && tell(connection.dataset.offline));
follow();
