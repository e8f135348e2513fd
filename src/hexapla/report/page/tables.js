// Sorts and filters the tables, and narrows the page to one direction.

const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const numeric = heading.classList.contains("number");
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
  for (const other of heading.parentElement.children) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";

  const sign = descending ? -1 : 1;
  const compare = (a, b) => {
    if (!numeric) return sign * collator.compare(a.textContent, b.textContent);
    const [x, y] = [a.dataset.value, b.dataset.value];
    return x && y ? sign * (x - y) : !x - !y; // Empty cells go last either way.
  };
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
}

function filterBy(input) {
  const words = input.value.normalize().toLowerCase().split(/\s+/);
  const rows = [...input.closest(".card").querySelector("tbody").rows];
  for (const row of rows) {
    const text = Array.from(row.cells, (cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  input.nextElementSibling.value = `${input.value ? `${shown} of ` : ""}${rows.length} rows`;
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const input of document.querySelectorAll(".filter input")) {
  input.addEventListener("input", () => filterBy(input));
}
document.querySelector("#direction")?.addEventListener("change", ({ target }) => {
  for (const part of document.querySelectorAll("[data-direction]")) {
    part.hidden = target.value !== "" && part.dataset.direction !== target.value;
  }
});
