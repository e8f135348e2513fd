const byId = (id) => document.getElementById(id);
const [from, to, text, translation] = ["from", "to", "text", "translation"].map(byId);

let languages, settings, timer, inFlight;

// Text only ever enters the page as text nodes.
function element(tag, content, properties = {}) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...[content].flat());
  return node;
}

const inLanguage = (tag, content, select) => element(tag, content, { dir: "auto", lang: select.value });
const percent = (score) => `${Math.round(100 * Math.exp(score))}%`;
const targetsOf = (code) => languages.find((language) => language.code === code).targets;

async function ask(path, options) {
  const response = await fetch(path, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server cannot be reached.");
  });
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? `The server answered with error ${response.status}.`);
}

function offer(select, wanted, fits) {
  const offered = languages.filter(fits);
  select.replaceChildren(...offered.map(({ name, code }) => new Option(name, code)));
  if (offered.some(({ code }) => code === wanted)) select.value = wanted;
}

function setDirection(source, target) {
  offer(from, source, ({ targets }) => targets.length);
  offer(to, target, ({ code }) => targetsOf(from.value).includes(code));
  byId("swap").disabled = !targetsOf(to.value).includes(from.value);
  text.lang = from.value;
  translation.lang = to.value;
  translateSoon(0);
}

function showError(message) {
  byId("error").hidden = !message;
  byId("error").textContent = message;
}

function showList(id, items, render) {
  const section = byId(id);
  section.hidden = !items.length;
  section.querySelector(".items").replaceChildren(...items.map(render));
  section.querySelector(".credit")?.replaceChildren([...new Set(items.map((item) => item.credit))].join(" · "));
}

function show({ translations = [], source_pieces = [], entries = [], sentences = [], trained = true }) {
  const [best, ...others] = translations;
  translation.value = best?.text ?? "";
  translation.ariaBusy = "false";
  byId("confidence").textContent = best ? `Model’s confidence: ${percent(best.score)}` : "";
  // Browsers lend the clipboard only to HTTPS and localhost.
  Object.assign(byId("copy"), { hidden: !(best && navigator.clipboard), textContent: "Copy" });
  byId("untrained").hidden = trained;

  showList("alternatives", others, (other) =>
    element("li", [inLanguage("p", other.text, to), element("span", percent(other.score), { className: "score" })]));
  showList("entries", entries, (entry) =>
    element("div", [inLanguage("dt", entry.source, from), inLanguage("dd", entry.target, to)]));
  showList("sentences", sentences, ({ verse, source, target }) =>
    element("li", [element("p", verse, { className: "verse" }), inLanguage("p", source, from), inLanguage("p", target, to)]));

  byId("subwords").hidden = !best;
  for (const [id, pieces] of [["source-pieces", source_pieces], ["target-pieces", best?.pieces ?? []]]) {
    byId(id).replaceChildren(...pieces.map((piece) => element("span", piece)));
  }
}

async function translate() {
  inFlight = new AbortController();
  translation.ariaBusy = "true";
  try {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ q: text.value, source: from.value, target: to.value }),
      signal: inFlight.signal,
    };
    show(text.value.trim() ? await ask("details", request) : {});
    showError("");
  } catch (error) {
    if (error.name === "AbortError") return;
    show({});
    showError(error.message);
  }
}

function translateSoon(delay) {
  // An answer to older text must never replace a newer one.
  inFlight?.abort();
  clearTimeout(timer);
  timer = setTimeout(translate, delay);
  const numbers = [[...text.value].length, settings.charLimit];
  byId("count").textContent = numbers.map((number) => number.toLocaleString("en")).join(" / ");
}

function start() {
  text.addEventListener("input", () => translateSoon(settings.frontendTimeout));
  for (const select of [from, to]) {
    select.addEventListener("change", () => setDirection(from.value, to.value));
  }
  byId("swap").addEventListener("click", () => {
    text.value = translation.value || text.value;
    translation.value = "";
    setDirection(to.value, from.value);
  });
  byId("copy").addEventListener("click", async ({ target }) => {
    await navigator.clipboard.writeText(translation.value);
    target.textContent = "Copied";
  });
  setDirection(settings.language.source.code, settings.language.target.code);
}

try {
  [languages, settings] = await Promise.all([ask("languages"), ask("frontend/settings")]);
  start();
} catch (error) {
  showError(error.message);
}
