// Shows two systems' translations side by side. Text reaches the page only as text nodes.

const PAGE = 5;
const LONGEST_COMPARED = 1500; // Words and spaces. The comparison takes time as their square.
const sets = JSON.parse(document.querySelector("#example-data").textContent);
const form = document.querySelector("#choices");
const choices = form.elements;
const list = document.querySelector("#example-list");
const more = document.querySelector("#more-examples");
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
let waiting = [];

const split = (text) => Array.from(segmenter.segment(text), (part) => part.segment);
const fold = (text) => text.normalize().toLowerCase();

function chosen() {
  const set = sets[choices.set.selectedIndex];
  const [a, b] = [choices.first, choices.second].map((menu) => set.systems[menu.selectedIndex]);
  return { set, a, b };
}

// For each of two lists of words, the places in their longest common subsequence.
function shared(a, b) {
  [a, b] = [a.slice(0, LONGEST_COMPARED), b.slice(0, LONGEST_COMPARED)];
  const best = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  const same = (i, j) => a[i] === b[j] && a[i].trim() !== "";
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      best[i][j] = same(i, j) ? best[i + 1][j + 1] + 1 : Math.max(best[i + 1][j], best[i][j + 1]);
    }
  }
  const places = [new Set(), new Set()];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (same(i, j)) {
      places[0].add(i++);
      places[1].add(j++);
    } else if (best[i + 1][j] >= best[i][j + 1]) i++;
    else j++;
  }
  return places;
}

function marked(words, unchanged, reference) {
  return words.map((word, place) => {
    if (unchanged.has(place) || place >= LONGEST_COMPARED || !word.trim()) return word;
    const mark = document.createElement("mark");
    mark.textContent = word;
    mark.classList.toggle("right", reference.has(fold(word)));
    return mark;
  });
}

function example(line) {
  const { set, a, b } = chosen();
  const item = document.querySelector("#example").content.cloneNode(true);
  const [source, reference, ...outputs] = item.querySelectorAll("p");
  item.querySelector(".place").textContent = set.places[line];
  source.textContent = set.sources[line];
  reference.textContent = set.references[line];

  const wanted = new Set(split(set.references[line]).map(fold));
  const words = [a, b].map((system) => split(system.lines[line]));
  const unchanged = shared(...words);
  [a, b].forEach((system, side) => {
    outputs[side].previousSibling.textContent = `${"AB"[side]}, chrF ${system.chrf[line]}`;
    outputs[side].append(...marked(words[side], unchanged[side], wanted));
  });
  return item;
}

function showMore(count) {
  list.append(...waiting.splice(0, count).map(example));
  more.hidden = waiting.length === 0;
}

function show() {
  const { set, a, b } = chosen();
  const search = fold(choices.search.value.trim());
  const columns = [set.places, set.sources, set.references, a.lines, b.lines];
  const rank = {
    text: (line) => line,
    first: (line) => b.chrf[line] - a.chrf[line],
    second: (line) => a.chrf[line] - b.chrf[line],
    worst: (line) => a.chrf[line],
    best: (line) => -a.chrf[line],
  }[choices.order.value];
  waiting = [...set.places.keys()]
    .filter((line) => !search || columns.some((column) => fold(column[line]).includes(search)))
    .sort((x, y) => rank(x) - rank(y));

  const [found, held, total] = [waiting.length, set.places.length, set.total].map((count) =>
    count.toLocaleString("en"),
  );
  const sample = held === total ? "" : ` To stay small, this page holds ${held} of the set's ${total}.`;
  document.querySelector("#example-count").textContent = `${found} of ${held} lines.${sample}`;
  list.replaceChildren();
  showMore(PAGE);
}

function offer(menu, items, selected) {
  menu.replaceChildren(...items.map((item) => new Option(item.name)));
  menu.selectedIndex = selected;
}

function changeSet() {
  const { systems } = sets[choices.set.selectedIndex];
  offer(choices.first, systems, 0);
  offer(choices.second, systems, 1);
  show();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => (target === choices.set ? changeSet() : show()));
more.addEventListener("click", () => showMore(4 * PAGE));
document.querySelector("#direction")?.addEventListener("change", ({ target }) => {
  choices.set.selectedIndex = Math.max(sets.findIndex((set) => set.direction === target.value), 0);
  changeSet();
});
offer(choices.set, sets, 0);
changeSet();
